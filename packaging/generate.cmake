# Asks the programs CLI and WINDOW for their manual pages, completions and schemas, and writes them to OUTPUT.
cmake_minimum_required(VERSION 3.25)
file(MAKE_DIRECTORY ${OUTPUT}/man1 ${OUTPUT}/completions ${OUTPUT}/schemas)

function(save_output file)
    execute_process(COMMAND ${CLI} ${ARGN} OUTPUT_FILE ${OUTPUT}/${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

save_output(man1/stoker-cli.1 --man-page)
save_output(completions/stoker-cli --bash-completion)
save_output(schemas/scenario.schema.json schema)
foreach(subject results audit compare)
    save_output(schemas/${subject}.schema.json schema ${subject})
endforeach()

if(CMAKE_HOST_UNIX)
    # The window's options are declared to Qt, which prints each as "  --name <VALUE>  Help." and wraps the help.
    set(ENV{QT_QPA_PLATFORM} offscreen)
    execute_process(COMMAND ${WINDOW} --help OUTPUT_VARIABLE help ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "\n   +" " " help "${help}")
    string(REGEX MATCH "(\n  -[^\n]+)+" OPTIONS "${help}")

    string(REGEX MATCHALL "--[a-z-]+" OPTION_NAMES "${OPTIONS}")
    list(JOIN OPTION_NAMES " " OPTION_NAMES)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/stoker-completion.bash.in ${OUTPUT}/completions/stoker @ONLY)

    string(REGEX REPLACE "\n  (-([^ ]| [^ ])+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" OPTIONS "${OPTIONS}")
    string(REGEX REPLACE "<([^>]+)>" "\\\\fI\\1\\\\fR" OPTIONS "${OPTIONS}")
    string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
    configure_file(${CMAKE_CURRENT_LIST_DIR}/stoker.1.in ${OUTPUT}/man1/stoker.1 @ONLY)
endif()

file(TOUCH ${OUTPUT}/stamp)
