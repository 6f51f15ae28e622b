// Wavefront OBJ.
#pragma once

#include <filesystem>
#include <string_view>

#include "sightline/import.h"

namespace sightline {

bool looks_like_obj(std::string_view bytes);

/// Material files are looked for in `folder`, and nowhere else.
Result<ImportedLevel> import_obj(std::string_view bytes, const std::filesystem::path& folder,
                                 const ImportSettings& settings);

}  // namespace sightline
