# Writes glsl.h, with a string for each shader: glsl/body.vert becomes BODY_VERT. GLSL has no #include, so the C
# preprocessor joins each shader to render/shade/, and finds glsl/shade/prelude.h in place of the C one.
file(GLOB shaders ${RENDER}/gl/glsl/*.vert ${RENDER}/gl/glsl/*.frag)
set(header "")
foreach(shader ${shaders})
  execute_process(
    COMMAND ${COMPILER} -E -P -undef -I ${RENDER}/gl/glsl -I ${RENDER} -I ${RENDER}/../src -x c -
    INPUT_FILE ${shader} OUTPUT_VARIABLE text RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "${shader} could not be preprocessed")
  endif()
  string(REGEX REPLACE "\n[ \n]*" "\\\\n" text "${text}")
  get_filename_component(name ${shader} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  string(TOUPPER ${name} name)
  string(APPEND header "static const char ${name}[] = \"${text}\";\n")
endforeach()
file(WRITE glsl.h "${header}")
