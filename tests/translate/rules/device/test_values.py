"""On an emulated AMD GPU, atomics that many threads apply to one place add up."""


def test_atomics_add_up(translated, wavefront):
    sums = [sum(i % m for i in range(slot, 96, 3)) for slot in range(3) for m in (5, 4)]
    assert wavefront.run(translated / "atomics.cpp").splitlines() == [
        f"96 {sum(range(96))} -192 48 1000100010001",
        f"{sum(range(96))} 95 {96 % 7} {96 % 11} {-96 % 13} 9 ",
        "48 -192 96 -24",
        "".join(f"{total} " for total in sums),
        "0 7",
        f"1.5 {1 << 40} 2",
    ]
