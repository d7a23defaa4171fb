# Writes OUTPUT, a source file that defines stoker::equationsDigest() as a hash of FILES. Comments and white
# space are left out, so that neither a reworded comment nor a checkout's line ends make another model.
set(digests "")
foreach(path IN LISTS FILES)
    file(READ ${path} text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "[ \t\r\n]+" "" text "${text}")
    string(SHA256 digest "${text}")
    string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
string(SUBSTRING ${digest} 0 8 digest)
file(WRITE ${OUTPUT} "#include <string_view>
namespace stoker {
std::string_view equationsDigest() {
    return \"${digest}\";
}
}
")
