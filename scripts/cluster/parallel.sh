#!/usr/bin/env bash
# Run a gridsh job as shards under GNU parallel, then print its report.
#
#   parallel.sh SHARDS FOLDER ARG...
#   parallel.sh 8 logs census --soups 1e7 --root mine
#
# ARG... is what would follow "gridsh". The same line again resumes the job.
# For other machines that share this folder, set
# PARALLEL="--sshloginfile hosts --workdir .".
set -euo pipefail
if [ $# -lt 3 ]; then
  echo "usage: $0 SHARDS FOLDER ARG..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2

mkdir -p "$folder"
# The odd replacement string leaves any {} in ARG... alone.
seq "$shards" | parallel --quote -I @shard@ --halt soon,fail=1 \
  gridsh "$@" --jobs 1 --shard "@shard@/$shards" --log "$folder/shard-@shard@-of-$shards.jsonl" >/dev/null
gridsh merge "$folder"/shard-*-of-"$shards".jsonl
