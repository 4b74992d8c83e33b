/* The uniforms and textures of every program. programs.c binds them by these names. */
#pragma once

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;

#define Vec4 vec4
#include "gl/blocks.h"
#include "shade/uniforms.h"

layout(std140) uniform LensBlock { Lens lens; };
layout(std140) uniform LightingBlock { Lighting lighting; };
layout(std140) uniform InclusionsBlock { Inclusions inclusions; };
layout(std140) uniform MixerBlock { vec4 mixer[HUNCH_WEIGHTS / 4]; };
layout(std140) uniform FinishBlock { Finish finish; };

uniform sampler2D shadow_map, others_map, mirror_map, ground_map, imprint_map, band_table, lump_table;
uniform sampler3D field_map; /* of the model that is being drawn */
uniform sampler3D hint_map;
uniform sampler2D light_image; /* linear light, and in w one over the depth */
