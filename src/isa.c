#include "isa.h"

Isa isa_best(void) {
#ifdef GUMMY_HAS_AVX2
    if (__builtin_cpu_supports("avx2")) return ISA_AVX2;
#endif
    return ISA_BASELINE;
}
