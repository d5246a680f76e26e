#!/bin/sh
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=4
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --requeue
set -eu

# Scree takes its thread count from OpenMP. Keep each rank's threads on that rank's cores.
export OMP_NUM_THREADS="$SLURM_CPUS_PER_TASK" OMP_PLACES=cores OMP_PROC_BIND=close
# Scree sets the BLAS's threads for each of its own calls. These two are for the rest of the program.
export OPENBLAS_NUM_THREADS="$SLURM_CPUS_PER_TASK" MKL_NUM_THREADS="$SLURM_CPUS_PER_TASK"

# A requeued job keeps its id, so it finds its checkpoints.
mkdir -p "checkpoints-$SLURM_JOB_ID"
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" ./hpc_checkpoint "checkpoints-$SLURM_JOB_ID" 10
