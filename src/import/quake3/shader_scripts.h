// What Quake 3 shader scripts say about seeing through a surface.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sightline {

class ShaderScripts {
 public:
  /// The scripts in the archive and in the others in its folder, which is where the game looks.
  static ShaderScripts beside_archive(const std::filesystem::path& archive);
  /// The scripts in the `scripts` folder next to a loose level's `maps` folder.
  static ShaderScripts beside_level(const std::filesystem::path& level);

  /// Where two scripts disagree about a shader, it is see-through.
  void add(std::string_view script);

  /// Nothing if no script defines the shader. The name must be in lower case.
  std::optional<bool> is_opaque(const std::string& shader) const;

 private:
  std::map<std::string, bool> opaque_;
};

}  // namespace sightline
