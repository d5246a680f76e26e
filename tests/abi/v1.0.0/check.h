/* The examples stop at the first failure. A real program would pass the status up. */
#ifndef SCREE_EXAMPLES_CHECK_H
#define SCREE_EXAMPLES_CHECK_H

#include <scree/scree.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(scree_status status) {
  if (status == SCREE_OK) return;
  fprintf(stderr, "%s: %s\n", scree_status_name(status), scree_last_error());
  exit(EXIT_FAILURE);
}

#endif
