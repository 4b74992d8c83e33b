/* One triangle over the whole picture, behind everything. */
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0f : -1.0f, gl_VertexID == 2 ? 3.0f : -1.0f, 1.0f, 1.0f); }
