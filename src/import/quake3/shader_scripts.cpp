#include "import/quake3/shader_scripts.h"

#include <vector>

#include "import/files.h"
#include "import/quake3/tokens.h"

namespace sightline {
namespace {

using Line = std::vector<std::string>;

// Follows one shader's lines. A surface hides what is behind it if some stage paints over every pixel.
class ShaderJudge {
 public:
  void begin_stage() { stage_covers_ = true; }
  void end_stage() { covers_ |= stage_covers_; }

  void read_stage_line(const Line& line) {
    const bool replaces = line.size() >= 3 && line[1] == "gl_one" && line[2] == "gl_zero";
    // A stage that draws only where the depth is equal inherits the holes of an earlier one.
    if (line[0] == "alphafunc" || line[0] == "depthfunc" || (line[0] == "blendfunc" && !replaces))
      stage_covers_ = false;
  }

  void read_line(const Line& line) {
    const std::string argument = line.size() > 1 ? line[1] : "";
    const bool is_sky = line[0] == "skyparms" || (line[0] == "surfaceparm" && argument == "sky");
    // A deformed surface is not drawn where the level puts it, and a portal shows somewhere else.
    ruled_out_ |= is_sky || line[0] == "deformvertexes" || line[0] == "portal";
  }

  bool is_opaque() const { return covers_ && !ruled_out_; }

 private:
  bool stage_covers_ = false;
  bool covers_ = false;
  bool ruled_out_ = false;
};

// Reads from just after a shader's opening brace to its closing one.
bool read_shader(Tokens& tokens) {
  ShaderJudge judge;
  Line line;
  for (int depth = 1; depth > 0;) {
    const std::optional<Tokens::Token> token = tokens.next();
    if (!token) return false;
    const bool is_brace = token->is("{") || token->is("}");
    if ((is_brace || token->starts_line) && !line.empty()) {
      depth > 1 ? judge.read_stage_line(line) : judge.read_line(line);
      line.clear();
    }
    if (token->is("{") && ++depth == 2) judge.begin_stage();
    if (token->is("}") && --depth == 1) judge.end_stage();
    if (!is_brace) line.push_back(lowercase(token->text));
  }
  return judge.is_opaque();
}

}  // namespace

ShaderScripts ShaderScripts::beside_archive(const std::filesystem::path& archive) {
  std::vector<std::filesystem::path> paths = files_in(archive.parent_path(), ".pk3");
  if (lowercase(archive.extension().string()) != ".pk3") paths.push_back(archive);
  ShaderScripts scripts;
  for (const std::filesystem::path& path : paths) {
    const Result<Archive> opened = Archive::open(path);
    if (!opened) continue;
    for (const std::string& name : opened->names("scripts/", ".shader")) {
      if (const Result<std::string> text = opened->read(name)) scripts.add(*text);
    }
  }
  return scripts;
}

ShaderScripts ShaderScripts::beside_level(const std::filesystem::path& level) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::absolute(level, error).lexically_normal().parent_path();
  ShaderScripts scripts;
  if (lowercase(folder.filename().string()) != "maps") return scripts;
  for (const std::filesystem::path& path : files_in(folder.parent_path() / "scripts", ".shader")) {
    if (const Result<std::string> text = read_file(path)) scripts.add(*text);
  }
  return scripts;
}

void ShaderScripts::add(std::string_view script) {
  Tokens tokens(script.starts_with("\xEF\xBB\xBF") ? script.substr(3) : script);
  std::string name;
  while (const std::optional<Tokens::Token> token = tokens.next()) {
    if (token->is("{")) {
      opaque_.try_emplace(name, true).first->second &= read_shader(tokens);
    } else {
      name = lowercase(token->text);
    }
  }
}

std::optional<bool> ShaderScripts::is_opaque(const std::string& shader) const {
  const auto found = opaque_.find(shader);
  return found != opaque_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace sightline
