// The one instance of fmt's implementation. Eka must not need the shared libfmt, which needs the shared C++
// runtime, and FMT_HEADER_ONLY would compile all this again in every file. Other files include <fmt/core.h>.

#include <fmt/format-inl.h>

namespace fmt::detail {
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
} // namespace fmt::detail
