"""Names that ROCm's headers declare without a word, and that its runtime then refuses."""

from collections.abc import Iterator

from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

# From the source of ROCm's runtime (ROCm/clr): what it does, and the way round it.
_REFUSALS = {
    "cudaMallocMipmappedArray cuMipmappedArrayCreate cudaResourceTypeMipmappedArray "
    "CU_RESOURCE_TYPE_MIPMAPPED_ARRAY cudaBindTextureToMipmappedArray cuTexRefSetMipmappedArray "
    "cudaExternalMemoryGetMappedMipmappedArray cuExternalMemoryGetMappedMipmappedArray": (
        "refuses mipmaps on Linux. Keep each level in an array of its own"
    ),
    "cudaArrayCubemap CUDA_ARRAY3D_CUBEMAP": (
        "refuses cubemaps. Keep the faces in a layered array, and pick the face in the kernel"
    ),
    "cuTexRefSetBorderColor cuTexRefGetBorderColor": (
        "keeps no border colour. Test the coordinates in the kernel, and use your own value there"
    ),
    "cuTexRefSetMaxAnisotropy cuTexRefSetMipmapLevelBias": (
        "refuses to bind the texture unless this is 0. Remove the call on AMD"
    ),
    "cudaGraphInstantiateFlagDeviceLaunch CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH": (
        "cannot launch a graph from a kernel. Drop the flag, and launch it from the host"
    ),
    "cudaGraphInstantiateFlagUpload CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD": (
        "can refuse this flag. Drop it, and call hipGraphUpload"
    ),
    "cudaGraphNodeTypeExtSemaphoreSignal cudaGraphNodeTypeExtSemaphoreWait "
    "CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT": (
        "refuses such a node in hipGraphAddNode. Signal or wait outside the graph"
    ),
    "cudaEventWaitExternal CU_EVENT_WAIT_EXTERNAL": (
        "can refuse this flag. Add the wait to the graph with hipGraphAddEventWaitNode"
    ),
    "cudaGLDeviceListNextFrame CU_GL_DEVICE_LIST_NEXT_FRAME": (
        "refuses this list. Ask for hipGLDeviceListAll"
    ),
}
_ADVICE = {name: advice for names, advice in _REFUSALS.items() for name in names.split()}


def report_refused_options(unit: Unit) -> Iterator[Result]:
    source = unit.source
    for word in unit.find(_ADVICE):
        row = unit.tables.row(word.name)
        if not row or row.target.unsupported or row.target.remark:
            continue  # The table has its own finding.
        around = {token_before(source, word.start).name, token_after(source, word.end).name}
        if around.isdisjoint(("case", "==", "!=")):
            message = f"{word.name} compiles, but ROCm's runtime {_ADVICE[word.name]}."
            yield Report(word.start, "warning", "behaviour-differs", message)
