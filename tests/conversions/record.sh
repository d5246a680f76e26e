#!/bin/sh
# Runs the outside programs on data.txt (synthetic: four columns of x, then y, then weights) and rewrites outputs.txt.
# Needs R with MASS and glmnet, GSL, and scikit-learn in $PYTHON.
set -eu
cd "$(dirname "$0")"

outputs=$(
  echo "# Written by record.sh. Each line is a name and its numbers; matrices go row by row."
  "${PYTHON:-python3}" record_sklearn.py
  Rscript record_r.R
  "${PYTHON:-python3}" record_gsl.py
)
printf '%s\n' "$outputs" >outputs.txt
