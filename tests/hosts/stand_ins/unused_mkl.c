/* An MKL that another part of the host has loaded, and that serves none of Scree's calls. */
/* NOLINTBEGIN(readability-identifier-naming) */
int MKL_Get_Max_Threads(void) { return 1; }
int MKL_Set_Num_Threads_Local(int count) {
  (void)count;
  return 0;
}
void MKL_Get_Version_String(char *text, int size) {
  if (size > 0) text[0] = 0;
}
/* NOLINTEND(readability-identifier-naming) */
