/* What body.vert hands to a fragment shader. Define FLOW as `out` or `in` first. */
#pragma once

/* Taken inside the triangle even where the pixel's centre is not, so that nothing is extrapolated at an outline. */
centroid FLOW vec4 position_and_cut;
centroid FLOW vec3 normal_here, rest_here, model_here;
centroid FLOW vec4 baked_here;
/* Taken at the pixel's centre, as derivatives need. */
FLOW vec3 normal_at_centre;

flat FLOW vec4 body_flavour, body_crowd, body_size, body_light, body_inclusions; /* as in BodyRow */
flat FLOW mat3 body_inverse; /* with these, there are all the 15 vectors that WebGL2 promises */
