#include "unit/nir_core/nir_testing.h"

#include "nir_core/passes/optimize.h"
#include "nir_core/text.h"
#include "nir_core/validate.h"

namespace eka::nir {

void expect_rewrite(const Pass& pass, std::string_view before, std::string_view after)
{
    Shader shader = parse(before);
    ASSERT_EQ(validate(shader), "");
    EXPECT_TRUE(pass(shader));
    ASSERT_EQ(validate(shader), "");
    remove_dead_code(shader);
    remove_unused_temporaries(shader);
    EXPECT_EQ(print(shader), print(parse(after)));
}

void expect_unchanged(const Pass& pass, std::string_view text)
{
    Shader shader = parse(text);
    ASSERT_EQ(validate(shader), "");
    EXPECT_FALSE(pass(shader));
    EXPECT_EQ(print(shader), print(parse(text)));
}

} // namespace eka::nir
