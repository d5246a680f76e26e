"""Spack recipe. Scree has no public download address, so build it from a checkout with `spack dev-build`."""

from spack.package import conflicts, depends_on, license, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage


class Scree(CMakePackage):
    """SVD, PCA, variance-threshold selection and ridge regression behind a stable C ABI."""

    has_code = False

    license("BSD-3-Clause")

    version("1.1.0")

    variant("shared", default=True, description="Build shared libraries")
    variant("fortran", default=True, description="Build the Fortran module")
    variant("mpi", default=False, description="Build libscree_mpi")
    variant("ilp64", default=False, description="Use a BLAS and LAPACK with 64-bit integers")

    depends_on("c", type="build")
    depends_on("cxx", type="build")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.25:", type="build")
    depends_on("boost@1.71: +test", type="test")
    depends_on("blas")
    depends_on("lapack")
    depends_on("openblas +ilp64 symbol_suffix=none", when="+ilp64")
    depends_on("highway@1.0.4:")
    depends_on("zlib-api")
    depends_on("mpi", when="+mpi")

    for blas in ("openblas", "intel-oneapi-mkl", "amdblis"):
        conflicts(f"^{blas} +ilp64", when="~ilp64", msg="a BLAS with 64-bit integers needs +ilp64")
    conflicts("^openblas threads=none", msg="the serial OpenBLAS admits one thread at a time")

    def cmake_args(self) -> "list[str]":  # quoted, as Spack runs on Pythons older than 3.9
        return [
            self.define_from_variant("BUILD_SHARED_LIBS", "shared"),
            self.define_from_variant("SCREE_WITH_FORTRAN", "fortran"),
            self.define_from_variant("SCREE_WITH_MPI", "mpi"),
            self.define_from_variant("SCREE_BLAS64", "ilp64"),
            self.define("SCREE_BUILD_TESTS", self.run_tests),
            self.define("BLAS_LIBRARIES", self.spec["blas"].libs.joined(";")),
            self.define("LAPACK_LIBRARIES", self.spec["lapack"].libs.joined(";")),
        ]
