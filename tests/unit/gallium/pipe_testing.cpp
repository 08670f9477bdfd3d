#include "unit/gallium/pipe_testing.h"

#include "gallium/zink_compat/zink_compat.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/text.h"

#include <cstring>

namespace eka::pipe {
namespace {

constexpr const char* optional_extensions =
    "VK_KHR_push_descriptor VK_KHR_pipeline_library VK_EXT_extended_dynamic_state3 VK_EXT_vertex_input_dynamic_state "
    "VK_EXT_depth_clip_control VK_EXT_provoking_vertex VK_EXT_line_rasterization VK_EXT_index_type_uint8 "
    "VK_EXT_primitive_topology_list_restart VK_EXT_custom_border_color VK_EXT_non_seamless_cube_map "
    "VK_EXT_robustness2 VK_EXT_primitives_generated_query VK_EXT_multi_draw VK_EXT_shader_stencil_export "
    "VK_EXT_calibrated_timestamps VK_EXT_sample_locations";

// Ended before exit, which the validation layer does not outlast.
struct Screens : testing::Environment {
    void TearDown() override { by_weakness = {}; }

    std::array<std::unique_ptr<Screen>, 2> by_weakness;
};
auto* const screens = static_cast<Screens*>(testing::AddGlobalTestEnvironment(new Screens));

} // namespace

std::shared_ptr<const nir::Shader> parse_shader(std::string_view text)
{
    auto shader = std::make_shared<nir::Shader>(nir::parse(text));
    nir::gather_info(*shader);
    return shader;
}

INSTANTIATE_TEST_SUITE_P(, PipeTest, testing::Bool(), [](const auto& info) { return info.param ? "Weak" : "Full"; });

void PipeTest::SetUp()
{
    std::unique_ptr<Screen>& shared = screens->by_weakness[GetParam()];
    if (!shared)
        shared = zink::create_screen({.hide_vulkan = GetParam() ? optional_extensions : ""});
    screen = shared.get();
    context = screen->create_context();
    draw_to(make_texture(Format::rgba8_unorm));
    state.viewport = {0, 0, size, size};
    state.scissor = {0, 0, size, size};
    vertices = make_buffer<float>({-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1});
    state.vertex_layout = {.attribute_mask = 1, .buffer_count = 1, .steps = {{{16}}}};
    state.vertex_buffers[0] = {vertices.get()};
}

std::shared_ptr<Texture> PipeTest::make_texture(Format format, u32 samples)
{
    return screen->create_texture({.format = format, .width = size, .height = size, .samples = samples});
}

void PipeTest::draw_to(const std::shared_ptr<Texture>& texture)
{
    target = texture;
    surface_ = screen->create_surface(texture, {texture->desc.format});
    state.framebuffer = {.width = size, .height = size, .samples = texture->desc.samples};
    const bool is_color = layout_of(texture->desc.format).aspects() == Aspect::color;
    (is_color ? state.framebuffer.colors[0] : state.framebuffer.depth_stencil) = surface_.get();
}

void PipeTest::use_program(std::string_view fragment_shader, StreamOutLayout stream_out)
{
    ProgramDesc desc{.stream_out = std::move(stream_out)};
    desc.shaders[nir::Stage::vertex] = parse_shader(R"(vertex {
        %position = f32x4 load_input location=0
        store_output %position, location=0
        store_output %position, location=32
    })");
    if (!fragment_shader.empty())
        desc.shaders[nir::Stage::fragment] = parse_shader(fragment_shader);
    program_ = screen->create_program(std::move(desc));
    state.program = program_.get();
}

void PipeTest::cover(Dirty dirty)
{
    context->draw(state, dirty, {.count = 3});
}

std::vector<u32> PipeTest::read(Buffer& buffer)
{
    const BufferRange all{&buffer, 0, buffer.size};
    std::vector<u32> words(buffer.size / 4);
    std::memcpy(words.data(), context->map_buffer(all, MapFlags::read), buffer.size);
    context->unmap_buffer(all, MapFlags::read);
    return words;
}

std::vector<u32> PipeTest::read(Texture& texture, Aspect aspect)
{
    const u32 bytes = layout_of(plane_format(texture.desc.format, aspect)).bytes;
    std::vector<u32> texels(size * size);
    context->read_texture({&texture, 0, {.width = size, .height = size}}, aspect, [&](MappedImage image) {
        for (u32 index = 0; index < texels.size(); ++index)
            std::memcpy(&texels[index], image.data + index / size * image.row_pitch + index % size * bytes, bytes);
    });
    return texels;
}

void PipeTest::write(Texture& texture, const std::vector<u32>& texels, Aspect aspect)
{
    const u32 bytes = layout_of(plane_format(texture.desc.format, aspect)).bytes;
    context->write_texture({&texture, 0, {.width = size, .height = size}}, aspect, [&](MappedImage image) {
        for (u32 index = 0; index < size * size; ++index)
            std::memcpy(image.data + index / size * image.row_pitch + index % size * bytes,
                        &texels[index % texels.size()], bytes);
    });
}

} // namespace eka::pipe
