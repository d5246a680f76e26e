"""Takes the measurements, each in a process of its own.

A worker takes key=value arguments and prints one line with five fields between tabs: its best time in seconds, the
extra bytes resident at the peak of its first run, its allocations (-1 if not counted), its setting, and the numbers
of its answer. The Python peers are forked from one server instead, which saves importing them each time.
"""

import math
import multiprocessing
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import python_peers
from cases import BATCH, FOLDS, Array, Case
from datasets import Data

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
CORES = len(os.sched_getaffinity(0))

# Open MPI on this machine alone, over shared memory, also as root in a container. Other MPIs ignore these.
MPI_SETTINGS = (
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
    "OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_plm=isolated "
    "OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_oob_tcp_if_include=lo HWLOC_COMPONENTS=-gl"
)


@dataclass(frozen=True)
class Result:
    program: str
    setting: str = "failed"
    seconds: float = math.inf
    memory: int = 0
    allocations: int = -1
    error: float = math.nan
    within_promise: bool = False

    @property
    def wrong(self) -> bool:
        """Whether the answer has no correct digit."""
        return self.error > 0.1


@dataclass(frozen=True)
class Limits:
    flops: float  # of gemm, in a second
    bandwidth: float  # bytes read in a second


@cache
def notice(message: str) -> None:
    print(message, file=sys.stderr)


def library_folder(prefix: Path) -> Path:
    libraries = sorted(prefix.glob("libscree.so")) + sorted(prefix.glob("lib*/**/libscree.so"))
    if not libraries:
        sys.exit(f"no libscree.so in {prefix} or its lib folder")
    return libraries[0].parent.resolve()


def search_path(library: Path) -> list[str]:
    """A build folder keeps libscree_mpi apart."""
    return [str(library), str(library / "capi/mpi")]


@dataclass
class Workers:
    library: Path
    work: Path
    budget: float
    threads: int
    julia: str
    check: bool

    def __post_init__(self) -> None:
        self.work.mkdir(parents=True, exist_ok=True)
        self.forks = multiprocessing.get_context("forkserver")
        self.forks.set_forkserver_preload(["__main__", *python_peers.MODULES])

    def compiled(self, name: str, *flags: str, compiler: str = os.environ.get("CXX", "c++")) -> str:
        source, program = HERE / f"worker_{name}.cpp", self.work / f"worker_{name}"
        inputs = [source, *HERE.glob("*.hpp"), *INCLUDE.glob("scree/*.h")]
        if not program.exists() or program.stat().st_mtime < max(path.stat().st_mtime for path in inputs):
            start = [*shlex.split(compiler), "-std=c++20", "-O3" if name == "armadillo" else "-O2", f"-I{INCLUDE}"]
            subprocess.run([*start, str(source), "-o", str(program), *flags], check=True)
        return str(program)

    def command(self, program: str, case: Case, library: Path) -> list[str]:
        """How to start a program's worker; empty if the program is not installed."""
        name, _, method = program.partition(" ")
        loader_path = os.pathsep.join(filter(None, [*search_path(library), os.environ.get("LD_LIBRARY_PATH")]))
        start = ["env", f"LD_LIBRARY_PATH={loader_path}"]
        # Lazy binding lets the same worker run on an older library, as far as that has the functions.
        scree = [*(f"-L{folder}" for folder in search_path(self.library)), "-Wl,-z,lazy", "-lscree"]
        if case.ranks:
            flags = {"Scree": ["-lscree_mpi", *scree]}.get(name, ["-llapacke", "-lscalapack-openmpi", "-lopenblas"])
            source = "scree_ranks" if name == "Scree" else "mpi_peers"
            worker = self.compiled(source, "-DOMPI_SKIP_MPICXX", *flags, compiler=os.environ.get("MPICXX", "mpicxx"))
            threads = [f"{key}_NUM_THREADS={max(1, CORES // case.ranks)}" for key in ("OMP", "OPENBLAS")]
            return [*start, *MPI_SETTINGS.split(), *threads, "mpiexec", "-n", str(case.ranks), worker, f"method={name}"]
        if name == "Scree":
            return [*start, self.compiled("scree", *scree)]
        if name == "gesdd":
            return [self.compiled("blas", "-llapacke", "-lopenblas")]
        if name == "Armadillo":
            return [self.compiled("armadillo", "-lopenblas"), f"method={method.lower()}"]
        script = ["Rscript", str(HERE / "worker_r.R"), f"method={name}"]
        if name == "Julia":
            script = [self.julia, "--startup-file=no", str(HERE / "worker_julia.jl"), f"method={method.lower()}"]
        return script if shutil.which(script[0]) else []

    def ask(self, command: list[str], request: dict[str, object]) -> list[str] | None:
        """The fields of a worker's reply, of which there are none if its peer is missing; None if it failed."""
        arguments = [f"{key}={value}" for key, value in {"budget": self.budget, **request}.items()]
        done = subprocess.run(command + arguments, stdout=subprocess.PIPE, text=True, check=False)
        if done.returncode != 0:
            return None
        return done.stdout.rstrip("\n").split("\t") if done.stdout.strip() else []

    def judged(self, result: Result, data: Data, answer: Array) -> Result:
        if not self.check or len(answer) == 0:
            return result
        return replace(result, error=data.error(answer), within_promise=data.within_promise(answer))

    def data_for(self, program: str, data: Data) -> Data:
        """R gets its own sparse layout for free."""
        return Data(replace(data.case, order="F"), self.work) if program in ("irlba", "RSpectra") else data

    def run(self, program: str, data: Data, library: Path | None = None, share: float = 1) -> Iterator[Result]:
        """The worker's result, if it is installed. It repeats for `share` of the budget."""
        data = self.data_for(program, data)
        request = asdict(data.case) | data.files | {"batch": BATCH, "folds": FOLDS, "threads": self.threads}
        command = self.command(program, data.case, library or self.library)
        reply = self.ask(command, request | {"budget": share * self.budget}) if command else []
        if reply is None:
            yield Result(program)
        elif reply:
            result = Result(program, reply[3], float(reply[0]), int(reply[1]), int(reply[2]))
            yield self.judged(result, data, np.array(reply[4].split(), dtype=np.float64))
        else:
            notice(f"{program} is not installed, so it is left out")

    def python_settings(self, program: str, data: Data) -> dict[str, python_peers.Job]:
        if find_spec(python_peers.PACKAGES[program]) and find_spec("sklearn"):
            return python_peers.settings(program, data)
        notice(f"{program} is not installed, so it is left out")
        return {}

    def run_python(self, result: Result, job: python_peers.Job, data: Data, rival: float) -> Iterator[Result]:
        """The setting's result, unless it was stopped for being slower than `rival` seconds."""
        receiver, sender = self.forks.Pipe(duplex=False)
        child = self.forks.Process(target=python_peers.time_setting, args=(job, data, self.budget, rival, sender))
        child.start()
        sender.close()
        try:
            seconds, memory, answer = receiver.recv()
        except EOFError:
            child.join()
            if child.exitcode != -signal.SIGALRM:
                yield result
            return
        child.join()
        yield self.judged(replace(result, seconds=seconds, memory=memory), data, answer)

    def run_peers(self, data: Data) -> Iterator[Result]:
        """A setting is stopped once it cannot be the fastest that is not wrong, or in the sweep within the promise."""
        rival = math.inf
        for program in data.case.peers:
            if program not in python_peers.PACKAGES:
                for result in self.run(program, data):
                    rival = min(rival, result.seconds)
                    yield result
                continue
            for setting, job in self.python_settings(program, data).items():
                for result in self.run_python(Result(program, setting), job, data, rival):
                    if result.within_promise if data.case.rough_solvers else not result.wrong:
                        rival = min(rival, result.seconds)
                    yield result

    def prepare(self, data: Data) -> None:
        """Does everything for a case that needs no quiet machine."""
        data.reference()
        for program in ("Scree", *data.case.peers):
            if program in python_peers.PACKAGES:
                self.python_settings(program, data)
            else:
                self.command(program, self.data_for(program, data).case, self.library)

    def limits(self, dtype: str) -> Limits:
        reply = self.ask([self.compiled("blas", "-llapacke", "-lopenblas")], {"job": "limits", "dtype": dtype})
        if not reply:
            sys.exit("the machine's limits could not be measured")
        return Limits(*map(float, reply[4].split()))
