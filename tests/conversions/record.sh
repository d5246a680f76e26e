#!/bin/sh
# Runs the outside programs on data.txt (synthetic: four columns of x, then y, then weights) and rewrites outputs.txt.
# Needs R with MASS and glmnet, GSL, and scikit-learn in $PYTHON.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

"${CC:-cc}" record_gsl.c -o "$scratch/record_gsl" -lgsl -lgslcblas -lm
{
  echo "# Written by record.sh. Each line is a name and its numbers; matrices go row by row."
  "${PYTHON:-python3}" record_sklearn.py
  Rscript record_r.R
  "$scratch/record_gsl" <data.txt
} >"$scratch/outputs.txt"
mv "$scratch/outputs.txt" outputs.txt
