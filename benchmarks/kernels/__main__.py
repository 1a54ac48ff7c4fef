"""Time the translated HIP kernels on an NVIDIA GPU. Needs PyTorch, and matplotlib for --plot."""

import argparse
import json
import tempfile
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

from benchmarks.kernels import report
from devtools.kernel_harness.build import Build, build, prebuilt
from devtools.toolchains.nvidia import find_hip_on_nvidia, has_gpu


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kernels", description=__doc__)
    parser.add_argument("--prebuilt", type=Path, help="from python -m devtools.kernel_harness")
    parser.add_argument("--plot", type=Path, help="draw the ratios into this .png or .svg file")
    parser.add_argument("--json", type=Path, help="write the timings to this file")
    options = parser.parse_args()
    if not has_gpu():
        parser.error("this needs an NVIDIA GPU")
    for module in ("torch", "matplotlib") if options.plot else ("torch",):
        if not find_spec(module):
            parser.error(f"this needs {module}: pip install {module}")
    try:
        if options.prebuilt:
            _run(prebuilt(options.prebuilt), options)
        else:
            with tempfile.TemporaryDirectory() as folder:
                _run(build(Path(folder), find_hip_on_nvidia()), options)
    except OSError as error:
        parser.error(str(error))


def _run(built: Build, options: argparse.Namespace) -> None:
    from benchmarks.kernels.measure import describe_machine, measure, mma_peak

    machine, rows = describe_machine(), []
    print(f"{machine}\n\n{report.HEADER}")
    for row in measure(built):
        print(row.markdown(), flush=True)
        rows.append(row)
    print(f"\nTwo timings of the same code differ by up to {report.noise(rows):.1%}.")
    peaks = {dtype: mma_peak(built, dtype) for dtype in ("float16", "bfloat16")}
    for dtype, peak in peaks.items():
        print(f"mma.sync alone reaches {peak / 1e12:.0f} TFLOP/s in {dtype}.")
    if options.json:
        timings = {
            "version": 2,
            "machine": machine,
            "mma_peak": peaks,
            "rows": list(map(asdict, rows)),
        }
        options.json.write_text(json.dumps(timings, indent=1))
    if options.plot:
        report.plot(rows, machine, options.plot)


if __name__ == "__main__":
    main()
