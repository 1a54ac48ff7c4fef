"""What MIOpen receives from fixtures/cudnn/layers.cu. The double's results are 100, 101, …"""

PLAIN = {"alpha": 1, "beta": 0}
PLANAR = [[1, 2, 1, 3], [6, 3, 3, 1]]
INTERLEAVED = [[1, 2, 1, 3], [6, 1, 6, 2]]
CHANNELS = [[1, 2, 1, 1], [2, 1, 1, 1]]
RESULT = [100, 101, 102, 103, 104, 105]
TANH, CLIPPED, ELU = 2, 7, 9
MAX, AVERAGE, AVERAGE_WITH_PADDING = 0, 1, 2


def blended(alpha, beta, old):
    return [alpha * value + beta * (old + index) for index, value in enumerate(RESULT)]


def test_activation_parameters(recorded):
    run = recorded["activation_descriptors"]
    run.check(
        "miopenSetActivationDescriptor",
        {"mode": TANH, "activAlpha": 1, "activBeta": 1},
        {"mode": CLIPPED, "activAlpha": 6},
        {"mode": TANH, "activAlpha": 1, "activBeta": 1},
        {"mode": CLIPPED, "activAlpha": 0.25},
        {"mode": ELU, "activAlpha": 0.25},
    )
    assert run.notes["kept"] == [True, 0.25]


def test_activation_blends_and_evens_out_layouts(recorded):
    run = recorded["activation"]
    run.check("miopenActivationForward", PLAIN | {"x": "x", "y": "y", "xDesc": INTERLEAVED})
    run.check(
        "miopenActivationBackward",
        PLAIN
        | {
            "y": "y",
            "x": "x",
            "dx": "tmp2",
            "dyDesc": PLANAR,
            "dy_values": [20, 22, 24, 21, 23, 25],
        },
    )
    assert run.memory["dx"] == blended(2, 1, 30)


def test_a_failure_is_returned_and_leaves_the_output_alone(recorded):
    run = recorded["failures"]
    assert run.notes["statuses"] == [True] * 4
    assert run.memory["y"] == [10, 11, 12, 13, 14, 15]


def test_softmax_keeps_its_algorithm_and_mode(recorded):
    run = recorded["softmax"]
    run.check(
        "miopenSoftmaxForward_V2",
        {"algorithm": 2, "mode": 0, "alpha": 2, "beta": 3, "x": "x", "y": "y"},
    )
    run.check(
        "miopenSoftmaxBackward_V2",
        {"algorithm": 0, "mode": 1, "alpha": 3, "beta": 2, "y": "y", "dy": "dy", "dx": "dx"},
    )
    run.check("hipMallocAsync")


def test_softmax_sees_only_planar_tensors_of_four_dimensions(recorded):
    run = recorded["softmax_shapes"]
    merged = [[1, 1, 6, 1], [6, 6, 1, 1]]
    run.check(
        "miopenSoftmaxForward_V2",
        PLAIN | {"xDesc": PLANAR, "yDesc": PLANAR, "x_values": [0, 2, 4, 1, 3, 5]},
        PLAIN | {"xDesc": merged, "yDesc": merged, "x": "x", "y": "dx"},
    )
    assert run.memory["y"] == [210, 217, 214, 221, 218, 225]


def test_pooling_descriptors(recorded):
    run = recorded["pooling_descriptors"]
    flat = {
        "windowHeight": 2,
        "windowWidth": 3,
        "pad_h": 4,
        "pad_w": 5,
        "stride_h": 6,
        "stride_w": 7,
    }
    modes = (MAX, AVERAGE_WITH_PADDING, MAX, AVERAGE)
    run.check("miopenSet2dPoolingDescriptor", *(flat | {"mode": mode} for mode in modes))
    volume = {"nbDims": 3, "windowDimA": [2, 3, 4], "padA": [0, 1, 2], "stridesA": [5, 6, 7]}
    modes = (MAX, AVERAGE_WITH_PADDING, MAX, MAX)
    run.check("miopenSetNdPoolingDescriptor", *(volume | {"mode": mode} for mode in modes))
    assert run.notes["flat"] == [True, 2, 3, 4, 5, 6, 7]
    assert run.notes["volume"] == [3, 4, 2, 7, 2]


def test_max_pooling_finds_the_maxima_of_its_own_input(recorded):
    run = recorded["max_pooling"]
    private = run.calls("miopenPoolingBackward")[0]["poolDesc"]
    run.check(
        "miopenSetNdPoolingDescriptor",
        {
            "poolDesc": private,
            "mode": MAX,
            "windowDimA": [1, 3],
            "padA": [0, 0],
            "stridesA": [1, 1],
        },
    )
    run.check(
        "miopenPoolingForward",
        PLAIN | {"x": "x", "y": "y", "xDesc": PLANAR, "yDesc": CHANNELS, "do_backward": False},
        PLAIN | {"x": "other", "y": "y", "do_backward": False},
        PLAIN
        | {"x": "x", "y": "tmp2", "do_backward": True, "workSpace": "tmp3", "poolDesc": private},
    )
    run.check(
        "miopenPoolingBackward",
        PLAIN
        | {"dy": "dy", "dyDesc": CHANNELS, "dx": "tmp1", "dxDesc": PLANAR, "workSpace": "tmp3"},
    )
    assert run.memory["dx"] == blended(1, 1, 30)


def test_a_window_of_255_elements_gets_wider_positions(recorded):
    recorded["max_pooling"].check("miopenSetPoolingIndexType")
    recorded["wide_max_pooling"].check("miopenSetPoolingIndexType", {"index_type": 2})
    recorded["wide_max_pooling"].check("miopenPoolingForward", {"workSpaceSize": 8})


def test_average_pooling_needs_neither_input_nor_output(recorded):
    run = recorded["average_pooling"]
    run.check("miopenPoolingForward")
    run.check(
        "miopenPoolingBackward",
        PLAIN | {"yDesc": CHANNELS, "xDesc": PLANAR, "dy": "dy", "dx": "dx", "workSpace": None},
    )


def test_lrn(recorded):
    run = recorded["lrn"]
    run.check(
        "miopenSetLRNDescriptor",
        {"mode": 1, "lrnN": 5, "lrnAlpha": 1e-4, "lrnBeta": 0.75, "lrnK": 2},
        {"mode": 1, "lrnN": 3, "lrnAlpha": 0.5, "lrnBeta": 0.25, "lrnK": 4},
    )
    run.check(
        "miopenLRNForward",
        {"x": "x", "y": "tmp1", "do_backward": False},
        {"x": "x", "y": "tmp2", "do_backward": True, "workSpace": "tmp3"},
    )
    run.check(
        "miopenLRNBackward", {"y": "y", "dy": "dy", "x": "x", "dx": "dx", "workSpace": "tmp3"}
    )
    assert run.memory["y"] == blended(2, 0, 10)
    assert run.notes["kept"] == [3, 0.5, 4]


SHARED = {
    "x": "x",
    "bnScale": "scale",
    "bnBias": "bias",
    "bnScaleBiasMeanVarDesc": CHANNELS,
} | PLAIN
TRAINING = SHARED | {
    "bn_mode": 1,
    "expAvgFactor": 0.5,
    "resultRunningMean": "mean",
    "resultRunningVariance": "variance",
    "epsilon": 0.25,
    "resultSaveMean": "saved_mean",
    "resultSaveInvVariance": "saved_variance",
}
BACKWARD = {
    "alphaDataDiff": 1,
    "betaDataDiff": 0,
    "alphaParamDiff": 1,
    "betaParamDiff": 0,
    "x": "x",
    "bnScale": "scale",
    "epsilon": 0.25,
    "savedMean": "saved_mean",
    "savedInvVariance": "saved_variance",
}


def test_batch_norm(recorded):
    run = recorded["batch_norm"]
    run.check(
        "miopenBatchNormalizationForwardInference",
        SHARED
        | {
            "bn_mode": 0,
            "y": "y",
            "estimatedMean": "mean",
            "estimatedVariance": "variance",
            "epsilon": 0,
        },
    )
    run.check("miopenBatchNormalizationForwardTraining", TRAINING | {"y": "y"})
    run.check("miopenBatchNormalizationBackward", BACKWARD | {"dy": "dy"})
    assert run.memory["dx"] == blended(1, 1, 30)
    assert run.memory["d_scale"] == [203, 208]
    assert run.memory["d_bias"] == [415, 420]


def test_batch_norm_with_addition_and_activation(recorded):
    run = recorded["batch_norm_fused"]
    run.check("miopenBatchNormalizationForwardTraining", TRAINING | {"y": "tmp1"})
    run.check("miopenActivationForward", {"x_values": [v + 1000 for v in RESULT], "y": "y"})
    run.check("miopenActivationBackward", {"y": "y", "dy": "dy", "x": "y", "dx": "tmp2"})
    run.check(
        "miopenBatchNormalizationBackward",
        BACKWARD
        | {"dy": "tmp2", "dx": "dx", "resultBnScaleDiff": "d_scale", "resultBnBiasDiff": "d_bias"},
    )
    assert run.memory["dz"] == RESULT
    assert run.notes["sizes"] == [0, 0, 0]


def test_batch_norm_ex_alone_takes_null_descriptors(recorded):
    run = recorded["batch_norm_unfused"]
    run.check("miopenActivationForward")
    run.check("miopenBatchNormalizationBackward", {"dy": "dy", "dx": "dx", "savedMean": None})
    assert run.memory["y"] == blended(2, 1, 10)


def seeds_at_each_forward(run):
    seed, seeds = None, []
    for event in run.events:
        if event["call"] == "miopenSetDropoutDescriptor":
            assert (event["states"], event["stateSizeInBytes"]) == ("states", 16)
            seed = event["seed"]
        elif event["call"] == "miopenDropoutForward":
            seeds.append(seed)
    return seeds


def test_dropout_masks_differ_between_calls_and_repeat_with_the_seed(recorded):
    seeds = seeds_at_each_forward(recorded["dropout"])
    assert seeds[0] == 42
    assert len(set(seeds[:3])) == 3
    assert seeds[3:] == seeds[:3]


def test_dropout_arguments(recorded):
    run = recorded["dropout"]
    shared = {"noise_shape": PLANAR, "reserveSpace": "reserve", "reserveSpaceSizeInBytes": 6}
    run.check("miopenDropoutForward", *[shared | {"x": "x", "y": "y"}] * 6)
    run.check("miopenDropoutBackward", shared | {"dy": "dy", "dx": "dx"})
    run.check(
        "miopenRestoreDropoutDescriptor",
        {
            "dropout": 0.5,
            "states": "states",
            "seed": 42,
            "use_mask": False,
            "state_evo": False,
            "rng_mode": 0,
        },
    )
    own = run.calls("miopenDropoutForward")[0]["dropoutDesc"]
    sets = [call for call in run.calls("miopenSetDropoutDescriptor") if call["dropoutDesc"] == own]
    assert [(call["dropout"], call["seed"]) for call in sets] == [(0.25, 42)] * 2
    assert run.notes["kept"] == [0.5, True, 42]


def test_a_descriptor_restored_for_each_step_draws_new_masks(recorded):
    assert len(set(seeds_at_each_forward(recorded["restored_dropout"])) - {None, 42}) == 3
