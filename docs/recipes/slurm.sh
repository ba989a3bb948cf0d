#!/bin/sh
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
# Grades one shard of a class in each task of an array:
#   sbatch --wait slurm.sh PACK SUBMISSIONS
#   gabarito report shards/*/report.json --out results
gabarito class "$2" --pack "$1" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "shards/$SLURM_ARRAY_TASK_ID"
