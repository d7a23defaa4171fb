# Writes OUTPUT, a source file that defines stoker::embeddedResources() over FILES.
set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS FILES)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND arrays "const char file${index}[] = {${bytes}0};\n")
    string(APPEND entries "        {\"${path}\", {file${index}, sizeof file${index} - 1}},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/base/resources.h\"
namespace {
${arrays}}
std::span<const stoker::EmbeddedFile> stoker::embeddedResources() {
    static const EmbeddedFile files[] = {
${entries}    };
    return files;
}
")
