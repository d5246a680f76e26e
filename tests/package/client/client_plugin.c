/* The fit of client.c, by a host that links nothing and loads the library privately, as ctypes does. */
#include <dlfcn.h>
#include <scree/scree.h>
#include <stdio.h>

#define LOADED(name) ((__typeof__(name) *)dlsym(library, #name))

int main(int argc, char **argv) {
  void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
  if (!library) {
    puts(argc == 2 ? dlerror() : "usage: client_plugin LIBRARY");
    return 1;
  }
  const double xs[] = {1, 2, 3}, ys[] = {2, 4, 6};
  const scree_array x = scree_vector_f64(xs, 3), y = scree_vector_f64(ys, 3);
  scree_ridge *ridge;
  scree_array coef;
  if (LOADED(scree_ridge_fit)(&x, &y, 2, NULL, &ridge) || LOADED(scree_ridge_get)(ridge, SCREE_RIDGE_COEF, &coef)) {
    return 1;
  }
  printf("slope %.6f\n", scree_at(&coef, 0, 0));
  LOADED(scree_ridge_free)(ridge);
  return dlclose(library);
}
