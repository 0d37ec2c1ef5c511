/* A Windows program for the scenario: a chapter, and a stand-in for an editor that holds a file open. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Holds a file until standard input closes. Others may read it, as with a spreadsheet, or not even that. */
static int hold(const char *file, DWORD sharing) {
    if (CreateFileA(file, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) return 1;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}

int main(int count, char **words) {
    if (count == 3 && strcmp(words[1], "share") == 0) return hold(words[2], FILE_SHARE_READ);
    if (count == 3 && strcmp(words[1], "lock") == 0) return hold(words[2], 0);
    if (getenv("SIM_HANGS") && hold("lab.toml", FILE_SHARE_READ) == 0) Sleep(120000);

    /* The logistic map doubles an error with each step, so 8 ULPs in the parameter grow to about 1e-8. */
    double x = strtod(getenv("LAB_PARAM_START"), NULL);
    for (int step = 0; step < 24; step++) x = 4 * x * (1 - x);
    const char *error = getenv("SIM_ERROR");
    printf("{\"x\": %.17g}\n", x + (error ? strtod(error, NULL) : 0));
    return 0;
}
