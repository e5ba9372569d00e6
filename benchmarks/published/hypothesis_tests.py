"""Twenty Hypothesis tests of published packages, marked as they are. `benchmarks/hypothesis_tests.py` runs this."""

import functools
import importlib
import importlib.util
import sys
from pathlib import Path

from pytest_code2lean import lean_law

#: By file of a source distribution, or by module where the wheel has the tests.
TESTS = {
    "hpack/tests/test_encode_decode.py": [
        "TestEncodingProperties.test_encode_positive_integer_always_valid",
        "TestEncodingProperties.test_encode_fails_for_negative_integers",
        "TestEncodingProperties.test_encode_fails_for_invalid_prefixes",
        "TestEncodingProperties.test_decode_fails_for_invalid_prefixes",
        "TestEncodingProperties.test_decode_either_succeeds_or_raises_error",
        "TestEncodingProperties.test_encode_decode_round_trips",
    ],
    "ssz/tests/core/hashable/test_chunk_updates.py": ["test_get_num_padding", "test_update_element_in_chunk"],
    "ssz/tests/core/misc/test_utils.py": ["test_pack_bytes"],
    "ecdsa.test_numbertheory": [
        "TestNumbertheory.test_gcd_with_random_numbers",
        "TestNumbertheory.test_lcm_with_random_numbers",
    ],
    "eth_utils/tests/core/encoding-utils/test_big_endian_integer.py": [
        "test_big_endian_round_trip_from_int",
        "test_big_endian_round_trip_from_big_endian",
    ],
    "natsort/tests/test_main.py": [
        "test_range_check_returns_range_as_is_if_first_is_less_than_second",
        "test_range_check_raises_value_error_if_second_is_less_than_first",
        "test_check_filters_returns_input_as_is_if_filter_is_valid",
    ],
    "natsort/tests/test_fake_fastnumbers.py": ["test_fast_int_converts_int_string_to_int"],
    "natsort/tests/test_utils.py": ["test_sep_inserter_inserts_separator_between_two_numbers"],
    "trie/tests/core/test_nibbles_utils.py": ["test_round_trip_nibbling"],
    "trie/tests/core/test_binaries_utils.py": ["test_round_trip_bin_encoding"],
}
SOURCES = Path(__file__).parent.with_name("sources")


def imported(place: str):
    if not place.endswith(".py"):
        return importlib.import_module(place)
    name = place.removesuffix(".py").replace("/", "_").replace("-", "_")
    spec = importlib.util.spec_from_file_location(name, SOURCES / place)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


# The tests of ssz import their strategies from its folder `tests`.
sys.path.append(str(SOURCES / "ssz"))
for place, names in TESTS.items():
    module, package = imported(place), place.replace(".", "/").partition("/")[0]
    for name in names:
        test = functools.reduce(getattr, name.split("."), module)
        lean_law(name=f"{package}.{name.rpartition('.')[2]}")(test)
