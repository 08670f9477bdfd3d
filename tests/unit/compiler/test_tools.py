"""ekac and eka-run, as their users call them: test_tools.py FOLDER_OF_THE_TOOLS"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(sys.argv.pop(1)).resolve()
COUNTING = """#version 330
#extension GL_ARB_shader_atomic_counters : require
layout(binding = 1, offset = 8) uniform atomic_uint c[4];
void main() { atomicCounterIncrement(c[1]); }
"""


class ToolsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "count.frag").write_text(COUNTING)

    def call(self, tool, *arguments, status=0):
        result = subprocess.run([TOOLS / tool, *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout + result.stderr

    def test_ekac_shows_both_settings_of_the_counter_offset(self):
        for setting, range_base in ("false", 0), ("true", 8):
            text = self.call("ekac", "-O", f"lower_atomic_offset_to_range_base={setting}", "--emit=nir", "count.frag")
            self.assertIn(f"constant {12 - range_base}", text)
            self.assertIn(f"range_base={range_base}", text)

    def test_ekac_shows_the_layout(self):
        self.assertIn("binding=1 size=24", self.call("ekac", "--emit", "link", "count.frag"))

    def test_ekac_takes_its_own_nir_to_valid_spirv(self):
        (self.folder / "again.nir").write_text(self.call("ekac", "--emit", "nir", "count.frag"))
        self.call("ekac", "--emit", "spirv", "again.nir")
        subprocess.run(["spirv-val", "--target-env", "vulkan1.3", self.folder / "again.frag.spv"], check=True)

    def test_ekac_gives_a_row_for_each_stage_of_a_shader_test(self):
        (self.folder / "a.shader_test").write_bytes(b"[require]\r\nGLSL >= 1.30\r\n[vertex shader passthrough]\r\n"
                                                    b"[fragment shader]\r\nout uint c; void main() { c = 1u; }")
        rows = [row.split("\t")[:2] for row in self.call("ekac", "--emit", "stats", "a.shader_test").splitlines()]
        self.assertEqual(rows, [["file", "stage"], ["a.shader_test", "vert"], ["a.shader_test", "frag"]])

    def test_ekac_points_at_an_error(self):
        (self.folder / "bad.vert").write_text("float a = b;")
        self.assertIn("    float a = b;\n              ^", self.call("ekac", "bad.vert", status=1))
        self.assertIn("cannot read", self.call("ekac", "absent.vert", status=2))

    def test_eka_run_passes_arguments_and_status_through(self):
        script = 'echo "$EKA_OPTIONS|$1|$2"; exit 3'
        text = self.call("eka-run", "-O", "device=0", "sh", "-c", script, "sh", "--help", "-O x", status=3)
        self.assertTrue(text.endswith("device=0|--help|-O x\n"), text)

    def test_eka_run_says_why_it_cannot_start(self):
        self.assertIn("the nearest is 'device'", self.call("eka-run", "-O", "devise=0", "true", status=125))
        self.assertIn("cannot run", self.call("eka-run", "./absent", status=127))


if __name__ == "__main__":
    unittest.main()
