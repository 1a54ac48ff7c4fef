"""What MIOpen receives from fixtures/cudnn/convolutions.cu."""

X, Y, W = [[1, 2, 1, 3], [6, 3, 3, 1]], [[1, 2, 1, 2], [4, 2, 2, 1]], [[2, 2, 1, 2], [4, 2, 2, 1]]
SHAPES = {
    "Forward": {"xDesc": X, "wDesc": W, "yDesc": Y},
    "BackwardData": {"dyDesc": Y, "wDesc": W, "dxDesc": X},
    "BackwardWeights": {"dyDesc": Y, "xDesc": X, "dwDesc": W},
}
DATA = {
    "Forward": {"x": "x", "w": "w", "y": "y"},
    "BackwardData": {"dy": "y", "w": "w", "dx": "x"},
    "BackwardWeights": {"dy": "y", "x": "x", "dw": "w"},
}
GEMM, WINOGRAD = 0, 3
FIND, RUN = "miopenFindConvolutionForwardAlgorithm", "miopenConvolutionForward"


def order(run):
    return [event["call"] for event in run.events if event["call"] in (FIND, RUN)]


def test_descriptors_keep_a_group_count_that_was_set_first(recorded):
    run = recorded["convolution_descriptors"]
    run.check(
        "miopenInitConvolutionNdDescriptor",
        {"spatialDim": 2, "padA": [1, 2], "strideA": [3, 4], "dilationA": [5, 6], "c_mode": 0},
        {
            "spatialDim": 3,
            "padA": [1, 2, 3],
            "strideA": [4, 5, 6],
            "dilationA": [7, 8, 9],
            "c_mode": 0,
        },
    )
    assert run.notes["flat"] == [4, 1, 2, 3, 4, 5, 6, True]
    assert run.notes["volume"] == [3, 3, 6, 9]
    assert run.notes["output"] == [2, 3, 0]


def test_workspace_queries(recorded):
    run = recorded["workspace_sizes"]
    for direction, shapes in SHAPES.items():
        run.check(f"miopenConvolution{direction}GetWorkSpaceSize", shapes)
    assert run.notes["sizes"] == [64] * 3
    assert run.notes["counts_fit"] == [True] * 3


def test_the_callers_buffers_and_choice_are_used_after_find(recorded):
    run = recorded["find_then_convolve"]
    for direction, limit, algorithm in zip(
        SHAPES, (80, 80, 8), (GEMM, WINOGRAD, GEMM), strict=True
    ):
        operands = SHAPES[direction] | DATA[direction] | {"workSpace": "workspace"}
        run.check(
            f"miopenFindConvolution{direction}Algorithm",
            operands | {"workSpaceSize": limit, "exhaustiveSearch": False},
        )
        run.check(
            f"miopenConvolution{direction}",
            operands | {"workSpaceSize": 80, "algo": algorithm, "alpha": 1, "beta": 0},
        )
    assert run.notes["counts"] == [2, 1, 1]
    assert run.notes["best"] == [True, True, 1.5, 64]
    run.check("hipMallocAsync")


def test_queries_without_buffers_bring_their_own(recorded):
    run = recorded["find_without_buffers"]
    for direction, shapes in SHAPES.items():
        run.check(f"miopenFindConvolution{direction}Algorithm", shapes, shapes)
    assert run.notes["memory_needed"] == [64] * 3


def test_find_runs_once_for_each_problem_and_handle(recorded):
    run = recorded["fixed_algorithm"]
    assert order(run) == [FIND, RUN, RUN, FIND, RUN] * 2
    run.check(RUN, *[{"algo": WINOGRAD, "workSpaceSize": 64}] * 6)


def test_a_stale_record_is_replaced(recorded):
    assert order(recorded["handle_destroyed_by_hand"]) == [FIND, RUN, RUN, FIND, RUN]


def test_each_thread_finds_on_its_own_handle(recorded):
    calls = order(recorded["threads"])
    assert (calls.count(FIND), calls.count(RUN)) == (4, 80)


def test_gradients_accumulate_and_find_does_not_overwrite_them(recorded):
    run = recorded["accumulated_gradients"]
    for direction in ("Data", "Weights", "Bias"):
        run.check(f"miopenConvolutionBackward{direction}", {"alpha": 1, "beta": 0, "dy": "y"})
    assert run.memory["dx"] == [1200 + 3 * index for index in range(6)]
    assert run.memory["dw"] == [1100 + 2 * index for index in range(8)]
    assert run.memory["db"] == [1100, 1102]


def test_three_interleaved_tensors_are_passed_as_they_are(recorded):
    interleaved = {"xDesc": [X[0], [6, 1, 6, 2]], "wDesc": [W[0], [4, 1, 4, 2]]}
    recorded["interleaved_convolution"].check(RUN, DATA["Forward"] | interleaved)


def test_mixed_layouts_become_planar(recorded):
    run = recorded["mixed_layouts"]
    run.check(RUN, SHAPES["Forward"] | {"w": "w", "x_values": [0, 2, 4, 1, 3, 5]})
    assert run.memory["y"] == [100, 102, 101, 103]


def test_bias_and_activation_with_z_in_the_output(recorded):
    run = recorded["bias_and_activation"]
    sums = [2 * (100 + i) + 3 * (10 + i) + 1000 * (1 + i // 2) for i in range(4)]
    run.check(RUN, {"x": "x", "w": "w", "y": "tmp1"})
    run.check("miopenActivationForward", {"x_values": sums, "y": "y"})
