// The flags that every tool takes.
#pragma once

#include "util/options.h"

#include <CLI/CLI.hpp>

namespace eka::tools {

struct CommonOptions {
    explicit CommonOptions(CLI::App& app)
    {
        app.set_version_flag("--version", EKA_VERSION);
        app.add_option("--driver", driver, "The driver to use")->check(CLI::IsMember({"zink_compat"}));
        app.add_option("-O", assignments, "Set an option; may be repeated")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false);
        app.footer("Options for -O:\n\n" + describe_options());
    }

    // As EKA_OPTIONS lists them.
    std::string settings() const
    {
        std::string list;
        for (const std::string& assignment : assignments)
            list += (list.empty() ? "" : ",") + assignment;
        return list;
    }

    std::string driver;
    std::vector<std::string> assignments;
};

} // namespace eka::tools
