"""Shows that the guard fails on real breaks and accepts additions, by editing a copy of the headers."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import guard

# What is edited: the header, the text and its replacement, and what the guard's report must name.
BREAKS = [
    ("scree.h", "  int32_t type;\n", "  int64_t type;\n", "scree_array"),
    ("scree.h", "  int64_t rows;\n  int64_t cols;\n", "  int64_t cols;\n  int64_t rows;\n", "offset changed"),
    ("scree.h", "const scree_array *y, double lambda,", "const scree_array *y, float lambda,", "scree_ridge_fit"),
    ("scree.h", "int32_t scree_pca_route(", "int64_t scree_pca_route(", "scree_pca_route"),
    ("scree.h", "void scree_pca_free(scree_pca *pca);", "", "scree_pca_free"),
    ("scree.h", "(double fraction, void *user)", "(float fraction, void *user)", "scree_progress"),
    ("scree.h", "SCREE_OPT_SCALE = 2,", "SCREE_OPT_SCALE = 20,", "SCREE_OPT_SCALE was 2 and is now 20"),
    ("scree.h", "SCREE_I64 = 4", "SCREE_I64 = 40", "SCREE_I64 was 4 and is now 40"),
    ("scree.h", "SCREE_ERROR_IO = 12,", "", "SCREE_ERROR_IO was 12 and is now gone"),
    ("scree_group.h", "  void *context;\n", "  void *context;\n  void *extra;\n", "scree_group"),
    ("scree_mpi.h", "(const void *comm)", "(const void *comm, int more)", "scree_mpi_handle"),
]
ADDITIONS = [
    ("scree.h", "void scree_pca_free(", "double scree_pca_new_call(const scree_pca *pca);\nvoid scree_pca_free("),
    ("scree.h", "SCREE_OPT_SCALE = 2,", "SCREE_OPT_SCALE = 2,\n  SCREE_OPT_NEW = 1000,"),
]


class GuardTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def report_after_edit(self, header: str, old: str, new: str) -> str:
        shutil.copytree(guard.INCLUDE, self.folder, dirs_exist_ok=True)
        path = self.folder / "scree" / header
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))
        return "\n".join(guard.compare(self.folder, refresh=False))

    def test_breaks_are_named(self) -> None:
        for header, old, new, named in BREAKS:
            with self.subTest(named):
                self.assertIn(named, self.report_after_edit(header, old, new))

    def test_additions_pass(self) -> None:
        for header, old, new in ADDITIONS:
            with self.subTest(new):
                self.assertEqual(self.report_after_edit(header, old, new), "")

    def test_wrong_exports_are_named(self) -> None:
        library = self.folder / "libscree.so"
        command = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", str(library)]
        subprocess.run(command, input="void leaked(void) {}", text=True, check=True)
        found = guard.check_exports(library, [guard.INCLUDE / "scree" / "scree.h"])
        self.assertIn("leaked is exported but not declared", found)
        self.assertIn("scree_svd is declared but not exported", found)
        self.assertIn("the soname of libscree.so is not libscree.so.1", found)


if __name__ == "__main__":
    unittest.main()
