// A binary holds what the link was given, so loading one compiles it again. A checksum, seeded with Eka's version,
// comes first.
#include "gl_api/shaders/program_binary.h"

#include "gl_api/objects/lookup.h"
#include "gl_api/state/get.h"

#include <cstring>

namespace eka::gl {

namespace {

struct Contents {
    glsl::LinkRequest request;
    std::vector<CompiledShader> shaders;
};

struct Writer {
    template <typename T>
    void number(const T& value)
    {
        const auto word = static_cast<u32>(value);
        bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
    }
    void text(const std::string& value)
    {
        number(value.size());
        bytes += value;
    }
    void text(const std::shared_ptr<const std::string>& value) { text(*value); }
    template <typename T>
    std::vector<T>& list(std::vector<T>& items)
    {
        number(items.size());
        return items;
    }

    std::string bytes;
};

// Gives zeros and empty strings past the end.
struct Reader {
    std::string_view take(std::size_t size)
    {
        const std::string_view taken = bytes.substr(0, size);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    u32 word()
    {
        u32 value = 0;
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }
    template <typename T>
    void number(T& value)
    {
        value = static_cast<T>(word());
    }
    void text(std::string& value) { value = take(word()); }
    void text(std::shared_ptr<const std::string>& value) { value = std::make_shared<const std::string>(take(word())); }
    template <typename T>
    std::vector<T>& list(std::vector<T>& items)
    {
        const u32 count = word();
        items.resize(std::min<std::size_t>(count, bytes.size()));
        return items;
    }

    std::string_view bytes;
};

template <typename Archive>
void transfer(Archive& archive, Contents& contents)
{
    glsl::LinkRequest& request = contents.request;
    for (auto* bindings : {&request.attribute_bindings, &request.fragment_output_bindings}) {
        for (glsl::NameBinding& binding : archive.list(*bindings)) {
            archive.text(binding.name);
            archive.number(binding.location);
            archive.number(binding.index);
        }
    }
    for (std::string& name : archive.list(request.captured_varyings))
        archive.text(name);
    archive.number(request.capture_separately);
    archive.number(request.separable);
    for (CompiledShader& shader : archive.list(contents.shaders)) {
        archive.number(shader.stage);
        archive.text(shader.source);
    }
}

std::string checksum(std::string_view payload)
{
    const std::size_t hash = std::hash<std::string>()(EKA_VERSION + std::string(payload));
    return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

std::optional<Contents> read_binary(std::string_view binary)
{
    Reader reader = {binary};
    const std::string_view stored = reader.take(sizeof(std::size_t));
    if (stored != checksum(reader.bytes))
        return {};
    Contents contents;
    transfer(reader, contents);
    for (const CompiledShader& shader : contents.shaders) {
        if (static_cast<u32>(shader.stage) >= nir::stage_count)
            return {};
    }
    return contents;
}

} // namespace

std::string program_binary(const Executable& executable)
{
    Contents contents = {executable.request, executable.shaders};
    Writer writer;
    transfer(writer, contents);
    return checksum(writer.bytes) + writer.bytes;
}

namespace api {

void GetProgramBinary(Context& ctx, GLuint name, GLsizei capacity, GLsizei* length, GLenum* format, void* out)
{
    require_value(capacity >= 0, "the buffer size is negative");
    if (length)
        *length = 0;
    const std::string binary = program_binary(linked_executable(ctx, name));
    require_operation(binary.size() <= static_cast<std::size_t>(capacity),
                      "the buffer is smaller than GL_PROGRAM_BINARY_LENGTH");
    binary.copy(static_cast<char*>(out), binary.size());
    *format = program_binary_format;
    if (length)
        *length = static_cast<GLsizei>(binary.size());
}

void ProgramBinary(Context& ctx, GLuint name, GLenum format, const void* binary, GLsizei length)
{
    Program& program = program_to_link(ctx, name);
    require_value(length >= 0, "the length is negative");
    program.executable = nullptr;
    require_enum(format == program_binary_format, "unknown binary format");
    std::optional<Contents> contents =
        read_binary({static_cast<const char*>(binary), binary ? static_cast<std::size_t>(length) : 0});
    if (!contents) {
        program.log = "error: the binary is damaged, or is from another version of Eka\n";
        return;
    }
    for (CompiledShader& shader : contents->shaders)
        compile_shader(ctx, shader);
    link_program(ctx, program, std::move(contents->request), std::move(contents->shaders));
}

} // namespace api

} // namespace eka::gl
