#include "develop.glsl"

void main() { colour = dithered(expose(through_lens())); }
