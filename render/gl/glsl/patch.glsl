/* What patch.vert hands to a fragment shader. Define FLOW as `out` or `in` first. */
#pragma once

FLOW vec2 pixel; /* of the picture, from its top left */
flat FLOW vec4 field1, field2, field3, field4, field5, field6, field7, field8;
