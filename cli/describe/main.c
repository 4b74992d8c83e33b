#include <string.h>

#include "describe/describe.h"
#include "fail.h"

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "man") == 0)
        describe_for_man();
    else if (argc == 2 && strcmp(argv[1], "bash") == 0)
        describe_for_bash();
    else
        fail("the usage is: describe man|bash");
    return finish_with(0);
}
