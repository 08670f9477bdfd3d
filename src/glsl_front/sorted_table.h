// Tables of rows with a `name`, sorted by the C++ compiler so that they cost nothing at start-up.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace eka::glsl {

template <typename Row, std::size_t size>
consteval std::array<Row, size> sorted_by_name(const Row (&rows)[size])
{
    std::array<Row, size> sorted = std::to_array(rows);
    std::sort(sorted.begin(), sorted.end(), [](const Row& a, const Row& b) { return a.name < b.name; });
    return sorted;
}

template <typename Row, std::size_t size>
std::span<const Row> rows_named(const std::array<Row, size>& sorted, std::string_view name)
{
    const auto first = std::ranges::lower_bound(sorted, name, {}, &Row::name);
    return {first, std::find_if(first, sorted.end(), [&](const Row& row) { return row.name != name; })};
}

} // namespace eka::glsl
