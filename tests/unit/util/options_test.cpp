#include "util/options.h"

#include <fstream>
#include <gmock/gmock.h>
#include <sstream>

namespace eka {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Options, LaterSettingsWin)
{
    const Options options = parse_options("device=0, lower_atomic_offset_to_range_base = true,,device=llvm pipe\r\n");
    EXPECT_EQ(options.device, "llvm pipe");
    EXPECT_TRUE(options.lower_atomic_offset_to_range_base);
    EXPECT_FALSE(parse_options("").lower_atomic_offset_to_range_base);
}

TEST(Options, MistakesSayWhatWasMeant)
{
    EXPECT_THAT([] { parse_options("devise=0"); }, ThrowsMessage<OptionError>(HasSubstr("the nearest is 'device'")));
    EXPECT_THAT([] { parse_options("lower_atomic_ofset=true"); }, ThrowsMessage<OptionError>(HasSubstr("range_base")));
    EXPECT_THAT([] { parse_options("device"); }, ThrowsMessage<OptionError>(HasSubstr("needs a value")));
    EXPECT_THAT([] { parse_options("lower_atomic_offset_to_range_base=1"); },
                ThrowsMessage<OptionError>(HasSubstr("true or false")));
}

TEST(Options, TheManualHasTheTable)
{
    const char* root = std::getenv("EKA_SOURCE_ROOT");
    std::stringstream page;
    page << std::ifstream(std::string(root ? root : ".") + "/docs/options.md").rdbuf();
    EXPECT_THAT(page.str(), HasSubstr(describe_options()));
}

} // namespace
} // namespace eka
