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
export SHARDS=$1 FOLDER=$2 CORES=${CORES:-1}
shift 2

mkdir -p "$FOLDER"
array=$(sbatch --parsable --job-name gridsh --array "1-$SHARDS" --cpus-per-task "$CORES" \
  --output "$FOLDER/shard-%a.out" /dev/stdin "$@" <<'SHARD'
#!/bin/sh
exec gridsh "$@" --jobs "$CORES" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
  --log "$FOLDER/shard-$SLURM_ARRAY_TASK_ID-of-$SHARDS.jsonl"
SHARD
)

# It runs even if a shard failed, and then names that shard.
sbatch --job-name gridsh-merge --dependency "afterany:${array%%;*}" --output "$FOLDER/report.txt" <<'MERGE'
#!/bin/sh
exec gridsh merge "$FOLDER"/shard-*-of-"$SHARDS".jsonl
MERGE
