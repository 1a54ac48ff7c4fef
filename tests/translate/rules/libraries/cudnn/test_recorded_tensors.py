"""What MIOpen receives from fixtures/cudnn/tensors.cu. A tensor shows as [dims, strides]."""

HALF, FLOAT = 0, 1


def test_no_scenario_leaks_or_leaves_its_stream(recorded):
    for name, run in recorded.items():
        taken, returned = run.calls("hipMallocAsync"), run.calls("hipFreeAsync")
        assert run.notes["live_objects"] == 0, name
        assert sorted((c["data"], c["stream"]) for c in taken) == sorted(
            (c["data"], c["stream"]) for c in returned
        ), name
        if name != "handle_destroyed_by_hand":
            assert {call["stream"] for call in taken} <= {7}, name


def test_planar_descriptors(recorded):
    run = recorded["planar_descriptors"]
    run.check(
        "miopenSet4dTensorDescriptor",
        {"dataType": HALF, "n": 2, "c": 3, "h": 4, "w": 5},
        {"dataType": FLOAT, "n": 6, "c": 7, "h": 8, "w": 9},
    )
    run.check(
        "miopenSetTensorDescriptor",
        {"dataType": HALF, "nbDims": 5, "dimsA": [2, 3, 4, 5, 6], "stridesA": None},
        {"dataType": FLOAT, "nbDims": 4, "dimsA": [2, 3, 4, 5], "stridesA": None},
    )


def test_other_layouts_become_strides(recorded):
    recorded["interleaved_descriptors"].check(
        "miopenSetTensorDescriptor",
        {"dataType": HALF, "dimsA": [2, 3, 4, 5], "stridesA": [60, 1, 15, 3]},
        {"dataType": FLOAT, "dimsA": [6, 7, 8, 9], "stridesA": [504, 1, 63, 7]},
        {"dataType": HALF, "dimsA": [2, 3, 4, 5, 6], "stridesA": [360, 1, 90, 18, 3]},
        {"dataType": FLOAT, "dimsA": [4, 3, 2, 2], "stridesA": [12, 4, 2, 1]},
    )


def test_getters_keep_to_the_capacity_and_give_the_layout(recorded):
    notes = recorded["interleaved_descriptors"].notes
    assert notes["tensor"] == [True, 5, 2, 3, 0, 360, 1, 0]
    assert notes["filter"] == [True, True, 6, 7, 8, 9, 1]
    assert notes["planar"] == [True, 4, 4]


def test_a_bias_is_added_once_and_without_copies(recorded):
    run = recorded["add_bias"]
    first = run.calls("miopenOpTensor")[0]
    assert [first[name] for name in ("alpha1", "A", "alpha2", "B", "beta", "C")] == [
        *(3, "planar", 2, "bias", 0, "planar")
    ]
    assert run.memory["planar"] == [20, 23, 26, 49, 52, 55]
    assert run.memory["interleaved"] == [10, 21, 12, 23, 14, 25]
    assert run.memory["uninitialised"] == [10, 10, 10, 20, 20, 20]
    assert run.calls("hipMallocAsync") == []


def test_double_factors_keep_every_digit(recorded):
    memory = recorded["double_factors"].memory
    assert memory["a"] == [1, 2]
    assert memory["sum"] == [6, 8]
    assert memory["blend"] == [1 / 3 * 5 + 0.1 * 1, 1 / 3 * 6 + 0.1 * 2]
    assert memory["scaled"] == [0.1 * 5, 0.1 * 6]
    assert memory["set"] == [1 / 3, 1 / 3]


def test_half_tensors_avoid_the_calls_that_read_half_factors(recorded):
    run = recorded["half_factors"]
    run.check("miopenScaleTensor")
    run.check("miopenTransformTensor")
    run.check("miopenSetTensor", {"y": "tmp1", "alpha": 0})
    run.check(
        "miopenOpTensor",
        {"alpha1": 3, "A": "y", "B": "tmp1", "beta": 0, "C": "y"},
        {"alpha1": 3, "A": "y", "alpha2": 2, "B": "x", "beta": 0, "C": "y"},
    )


def test_transform_between_layouts(recorded):
    run = recorded["transform"]
    assert run.memory["copied"] == [0, 3, 1, 4, 2, 5]
    assert run.memory["blended"] == [100, 106, 102, 108, 104, 110]
    assert run.memory["padded"] == [100, 102, 104, 100, 106, 108, 110, 100]
    assert run.notes["refused"] == [True]


def test_op_tensor_shares_its_descriptor_and_broadcasts_either_operand(recorded):
    run = recorded["op_tensor"]
    assert run.memory["second_small"] == [100, 106, 112, 136, 148, 160]
    assert run.memory["first_small"] == [0, 6, 12, 36, 48, 60]
    assert run.memory["both_small"] == [1, 2, 3, 2, 4, 6]
    assert run.notes["kept"] == [True, True, True]


def test_reductions(recorded):
    run = recorded["reduce"]
    extended = [[2, 2, 2, 2, 1], [8, 4, 2, 1, 1]]
    run.check(
        "miopenReduceTensor",
        {
            "indices": "indices",
            "indicesSizeInBytes": 8,
            "workspace": "workspace",
            "A": "a",
            "C": "c",
        }
        | {
            "workspaceSizeInBytes": 64,
            "alpha": 2,
            "beta": 3,
            "cDesc": [[1, 2, 1, 1], [2, 1, 1, 1]],
        },
        {
            "aDesc": extended,
            "cDesc": extended,
            "workspace": "tmp1",
            "workspaceSizeInBytes": 48,
            "C": "c",
        },
        {"A": "wide", "C": "tmp2"},
    )
    assert run.memory["total"] == [5 + 0.1 * 100]
