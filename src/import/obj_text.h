// Readies OBJ text for tinyobjloader, which takes a damaged number for zero and cannot say where a fault is.
#pragma once

#include <string>
#include <string_view>

#include "sightline/result.h"

namespace sightline {

/// The most corners of one face.
inline constexpr std::size_t kMaxFaceCorners = 4096;

/// An OBJ's keywords are all lower case, and a material file's are not.
enum class KeywordCase : bool { kKeep, kLower };

/// Whether any line is a vertex.
bool has_vertex_line(std::string_view text);

/// The text with plain line ends and no byte-order mark, comments or continued lines, or else the first fault in a
/// vertex or a face.
Result<std::string> checked_obj_text(std::string_view text, KeywordCase keyword_case);

}  // namespace sightline
