import unittest

from expectations import find_surprise, read_expectations

TEXT = """
[[failure]]
cause = "No wide lines."
device = "old"
tests = ["spec@lines@*"]

[[failure]]
cause = "Timing."
flaky = true
tests = ["timer"]
"""


def surprise(name, outcome, device="old", may_skip=False, out=""):
    return find_surprise(name, {"result": outcome, "out": out}, read_expectations(TEXT, device), may_skip)


class ExpectationsTest(unittest.TestCase):
    def test_a_listed_failure_is_expected_on_its_device_only(self):
        self.assertIsNone(surprise("spec@lines@wide", "fail"))
        self.assertEqual(surprise("spec@lines@wide", "fail", device="new"), "regression: fail")

    def test_a_listed_test_must_not_pass_unless_flaky(self):
        self.assertIn("unexpected pass", surprise("spec@lines@wide", "pass"))
        self.assertIsNone(surprise("timer", "pass"))

    def test_a_skip_is_a_regression_in_the_slice(self):
        self.assertEqual(surprise("other", "skip"), "regression: skip")
        self.assertIsNone(surprise("other", "skip", may_skip=True))

    def test_a_validation_error_is_never_expected(self):
        self.assertEqual(surprise("timer", "pass", out="Validation Error: [ VUID-1 ] ..."), "validation error VUID-1")


if __name__ == "__main__":
    unittest.main()
