#include "glsl_front/compile.h"

#include "glsl_front/parser/parser.h"
#include "glsl_front/tokens/keywords.h"
#include "glsl_front/tokens/lexer.h"
#include "glsl_front/tokens/preprocessor.h"

namespace eka::glsl {

CompileResult compile(std::string_view source, nir::Stage stage, const Environment& environment,
                      const nir::CompilerOptions& options)
{
    Log log;
    auto unit = std::make_shared<nir::Unit>(stage);
    unit->shader.functions[0]->name = "initializers";
    unit->functions.push_back({true, &nir::basic_type(BaseType::void_)});
    try {
        const std::string text = normalize_source(source);
        Context context(stage, environment, options.limits, log, *unit);
        std::vector<Token> tokens = preprocess(text, stage, context.language, context.arena, context.names, log);
        if (stage != Stage::vertex && stage != Stage::geometry && stage != Stage::fragment)
            log.error({}, "{} shaders are not supported", name_of(stage));
        if (!log.failed()) {
            classify_words(tokens, context.language, log);
            Parser(context, tokens).parse_unit();
        }
        unit->version = context.language.version;
        unit->all_invariant = context.language.all_invariant;
        unit->es = context.language.es;
    } catch (const Aborted&) {
        assert(log.failed());
    }
    return {log.failed() ? nullptr : std::move(unit), log.take_text()};
}

} // namespace eka::glsl
