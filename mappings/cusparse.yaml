version: 1
library: cusparse
advice: >-
  hipSPARSE has no counterpart. Use its generic calls, such as hipsparseSpMV and hipsparseSpMM, on
  a CSR matrix.

headers:
  cusparse.h: hipsparse/hipsparse.h
  cusparse_v2.h: hipsparse/hipsparse.h

names:
  CUSPARSE_VER_MAJOR:
    to: hipsparseVersionMajor
    warning: &version This now counts hipSPARSE's releases. Check the code that compares the number.
  CUSPARSE_VER_MINOR: {to: hipsparseVersionMinor, warning: *version}
  CUSPARSE_VER_PATCH: {to: hipsparseVersionPatch, warning: *version}
  CUSPARSE_VERSION:
    to: (hipsparseVersionMajor * 1000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch)
    warning: *version

  cusparseSpSM_solve:
    calls:
      - params: [handle, opA, opB, alpha, A, B, C, type, alg, descr]
        to: hipsparseSpSM_solve($handle, $opA, $opB, $alpha, $A, $B, $C, $type, $alg, $descr, nullptr)
        warning: >-
          hipSPARSE takes the work buffer again here. Replace the added nullptr with the buffer
          that you gave to hipsparseSpSM_analysis.

  # hipSPARSE writes a size_t where cuSPARSE writes an int.
  cusparseScsr2gebsr_bufferSize:
    calls:
      - params: &csr2gebsr [handle, dir, m, cols, descr, values, rowPtr, colInd, rowBlock, colBlock, size]
        to: >-
          hipsparseScsr2gebsr_bufferSize($handle, $dir, $m, $cols, $descr, $values, $rowPtr,
          $colInd, $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseDcsr2gebsr_bufferSize:
    calls:
      - params: *csr2gebsr
        to: >-
          hipsparseDcsr2gebsr_bufferSize($handle, $dir, $m, $cols, $descr, $values, $rowPtr,
          $colInd, $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseCcsr2gebsr_bufferSize:
    calls:
      - params: *csr2gebsr
        to: >-
          hipsparseCcsr2gebsr_bufferSize($handle, $dir, $m, $cols, $descr, $values, $rowPtr,
          $colInd, $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseZcsr2gebsr_bufferSize:
    calls:
      - params: *csr2gebsr
        to: >-
          hipsparseZcsr2gebsr_bufferSize($handle, $dir, $m, $cols, $descr, $values, $rowPtr,
          $colInd, $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseSgebsr2gebsc_bufferSize:
    calls:
      - params: &gebsr2gebsc [handle, mb, nb, nnzb, values, rowPtr, colInd, rowBlock, colBlock, size]
        to: >-
          hipsparseSgebsr2gebsc_bufferSize($handle, $mb, $nb, $nnzb, $values, $rowPtr, $colInd,
          $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseDgebsr2gebsc_bufferSize:
    calls:
      - params: *gebsr2gebsc
        to: >-
          hipsparseDgebsr2gebsc_bufferSize($handle, $mb, $nb, $nnzb, $values, $rowPtr, $colInd,
          $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseCgebsr2gebsc_bufferSize:
    calls:
      - params: *gebsr2gebsc
        to: >-
          hipsparseCgebsr2gebsc_bufferSize($handle, $mb, $nb, $nnzb, $values, $rowPtr, $colInd,
          $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h
  cusparseZgebsr2gebsc_bufferSize:
    calls:
      - params: *gebsr2gebsc
        to: >-
          hipsparseZgebsr2gebsc_bufferSize($handle, $mb, $nb, $nnzb, $values, $rowPtr, $colInd,
          $rowBlock, $colBlock, hipify::size_into_int($size))
        support: size_into_int.h

  # CUDA 11 removed these, and hipSPARSE still has them.
  cusparseScsr2csc: &removed
    to: hipsparseScsr2csc
    note: >-
      CUDA 11 removed this call, so its parameters were not compared with hipSPARSE's, where it is
      deprecated. Move to the generic calls.
  cusparseDcsr2csc: {<<: *removed, to: hipsparseDcsr2csc}
  cusparseCcsr2csc: {<<: *removed, to: hipsparseCcsr2csc}
  cusparseZcsr2csc: {<<: *removed, to: hipsparseZcsr2csc}
  cusparseScsr2hyb: {<<: *removed, to: hipsparseScsr2hyb}
  cusparseDcsr2hyb: {<<: *removed, to: hipsparseDcsr2hyb}
  cusparseCcsr2hyb: {<<: *removed, to: hipsparseCcsr2hyb}
  cusparseZcsr2hyb: {<<: *removed, to: hipsparseZcsr2hyb}
  cusparseShyb2csr: {<<: *removed, to: hipsparseShyb2csr}
  cusparseDhyb2csr: {<<: *removed, to: hipsparseDhyb2csr}
  cusparseChyb2csr: {<<: *removed, to: hipsparseChyb2csr}
  cusparseZhyb2csr: {<<: *removed, to: hipsparseZhyb2csr}
  cusparseScsrgeam: {<<: *removed, to: hipsparseScsrgeam}
  cusparseDcsrgeam: {<<: *removed, to: hipsparseDcsrgeam}
  cusparseCcsrgeam: {<<: *removed, to: hipsparseCcsrgeam}
  cusparseZcsrgeam: {<<: *removed, to: hipsparseZcsrgeam}
  cusparseScsrgemm: {<<: *removed, to: hipsparseScsrgemm}
  cusparseDcsrgemm: {<<: *removed, to: hipsparseDcsrgemm}
  cusparseCcsrgemm: {<<: *removed, to: hipsparseCcsrgemm}
  cusparseZcsrgemm: {<<: *removed, to: hipsparseZcsrgemm}
  cusparseScsrmm: {<<: *removed, to: hipsparseScsrmm}
  cusparseDcsrmm: {<<: *removed, to: hipsparseDcsrmm}
  cusparseCcsrmm: {<<: *removed, to: hipsparseCcsrmm}
  cusparseZcsrmm: {<<: *removed, to: hipsparseZcsrmm}
  cusparseScsrmm2: {<<: *removed, to: hipsparseScsrmm2}
  cusparseDcsrmm2: {<<: *removed, to: hipsparseDcsrmm2}
  cusparseCcsrmm2: {<<: *removed, to: hipsparseCcsrmm2}
  cusparseZcsrmm2: {<<: *removed, to: hipsparseZcsrmm2}
  cusparseScsrmv: {<<: *removed, to: hipsparseScsrmv}
  cusparseDcsrmv: {<<: *removed, to: hipsparseDcsrmv}
  cusparseCcsrmv: {<<: *removed, to: hipsparseCcsrmv}
  cusparseZcsrmv: {<<: *removed, to: hipsparseZcsrmv}
  cusparseShybmv: {<<: *removed, to: hipsparseShybmv}
  cusparseDhybmv: {<<: *removed, to: hipsparseDhybmv}
  cusparseChybmv: {<<: *removed, to: hipsparseChybmv}
  cusparseZhybmv: {<<: *removed, to: hipsparseZhybmv}
  cusparseSdoti: {<<: *removed, to: hipsparseSdoti}
  cusparseDdoti: {<<: *removed, to: hipsparseDdoti}
  cusparseCdoti: {<<: *removed, to: hipsparseCdoti}
  cusparseZdoti: {<<: *removed, to: hipsparseZdoti}
  cusparseCdotci: {<<: *removed, to: hipsparseCdotci}
  cusparseZdotci: {<<: *removed, to: hipsparseZdotci}
  cusparseXcsrgeamNnz: {<<: *removed, to: hipsparseXcsrgeamNnz}
  cusparseXcsrgemmNnz: {<<: *removed, to: hipsparseXcsrgemmNnz}
  cusparseCreateHybMat: {<<: *removed, to: hipsparseCreateHybMat}
  cusparseDestroyHybMat: {<<: *removed, to: hipsparseDestroyHybMat}
  cusparseHybMat_t: hipsparseHybMat_t
  cusparseHybPartition_t: hipsparseHybPartition_t
  CUSPARSE_HYB_PARTITION_AUTO: HIPSPARSE_HYB_PARTITION_AUTO
  CUSPARSE_HYB_PARTITION_MAX: HIPSPARSE_HYB_PARTITION_MAX
  CUSPARSE_HYB_PARTITION_USER: HIPSPARSE_HYB_PARTITION_USER
