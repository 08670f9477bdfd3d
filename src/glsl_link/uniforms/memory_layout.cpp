// GL 4.6, "Standard Uniform Block Layout".
#include "glsl_link/uniforms/memory_layout.h"

#include <algorithm>

namespace eka::glsl {

u32 scalar_size(const nir::Type& type)
{
    return type.value_type().is_64_bit() ? 8 : 4;
}

MemoryLayout lay_out(const nir::Type& type, nir::Packing packing, bool row_major)
{
    MemoryLayout layout{.type = &type};
    const u32 aggregate_alignment = packing == nir::Packing::std430 ? 1 : 16;
    if (type.is_vector_or_scalar()) {
        layout.size = type.rows * scalar_size(type);
        layout.alignment = std::bit_ceil(layout.size);
    } else if (type.is_matrix()) {
        layout.row_major = row_major;
        const u32 vector_size = (row_major ? type.columns : type.rows) * scalar_size(type);
        layout.stride = layout.alignment = std::max(std::bit_ceil(vector_size), aggregate_alignment);
        layout.size = layout.stride * (row_major ? type.rows : type.columns);
    } else if (type.is_array()) {
        const MemoryLayout& element = layout.children.emplace_back(lay_out(*type.element, packing, row_major));
        layout.alignment = std::max(element.alignment, aggregate_alignment);
        layout.stride = align_up(element.size, layout.alignment);
        layout.size = layout.stride * type.length;
    } else if (type.has_fields()) {
        layout.alignment = aggregate_alignment;
        for (const nir::Field& field : type.fields) {
            const nir::MatrixOrder order = field.qualifiers.matrix_order;
            const bool by_rows =
                order == nir::MatrixOrder::inherited ? row_major : order == nir::MatrixOrder::row_major;
            MemoryLayout& member = layout.children.emplace_back(lay_out(*field.type, packing, by_rows));
            member.offset = align_up(layout.size, member.alignment);
            layout.size = member.offset + member.size;
            layout.alignment = std::max(layout.alignment, member.alignment);
        }
        layout.size = align_up(layout.size, layout.alignment);
    }
    return layout;
}

} // namespace eka::glsl
