#!/usr/bin/env bash
# Submit a gridsh job to Slurm as an array of shards, and a second job that
# merges them into FOLDER/report.txt.
#
#   slurm.sh SHARDS FOLDER ARG...
#   slurm.sh 100 logs census --soups 1e9 --root mine
#
# ARG... is what would follow "gridsh", which must be on the nodes' PATH, and
# FOLDER must be on a shared file system. The same line again resumes the job,
# as after a time limit. Slurm's own SBATCH_PARTITION, SBATCH_TIMELIMIT and so on
# apply; CORES is the number for each shard.
set -euo pipefail
if [ $# -lt 3 ]; then
  echo "usage: $0 SHARDS FOLDER ARG..." >&2
  exit 2
fi
shards=$1 folder=$2 cores=${CORES:-1}
shift 2

mkdir -p "$folder"
output=${folder//%/%%} # sbatch gives % a meaning in the names of outputs
# The jobs get all that they need as arguments, since a site may pass on no environment (SBATCH_EXPORT=NONE).
array=$(sbatch --parsable --job-name gridsh --array "1-$shards" --cpus-per-task "$cores" \
  --output "$output/shard-%a.out" /dev/stdin "$PATH" "$shards" "$folder" "$cores" "$@" <<'SHARD'
#!/bin/sh
PATH=$PATH:$1 shards=$2 folder=$3 cores=$4
shift 4
exec gridsh "$@" --jobs "$cores" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --log "$folder/shard-$SLURM_ARRAY_TASK_ID-of-$shards.jsonl"
SHARD
)

# It runs even if a shard failed, and then names that shard.
sbatch --job-name gridsh-merge --dependency "afterany:${array%%;*}" --output "$output/report.txt" \
  /dev/stdin "$PATH" "$shards" "$folder" <<'MERGE'
#!/bin/sh
PATH=$PATH:$1 shards=$2 folder=$3
exec gridsh merge "$folder"/shard-*-of-"$shards".jsonl
MERGE
