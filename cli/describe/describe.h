/* The tables of usage/table.h and the toys' own, printed for other programs to read. The build runs these. */
#pragma once

void describe_for_man(void);
void describe_for_bash(void);
