#include "geometry/polygon.h"
#include "sightline/import.h"
#include "tests/support/common.h"
#include "tests/support/scratch.h"

namespace sightline {
namespace {

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n";

class Obj : public testing::Test {
 protected:
  Result<ImportedLevel> import(std::string_view text, const ImportSettings& settings = {}) const {
    return import_level(folder.write("my levél.txt", text), settings);
  }
  ScratchFolder folder;
};

}  // namespace

TEST_F(Obj, ReadsTheSameHoweverItWasTyped) {
  for (const std::string_view text : {
           std::string_view(kTriangle),
           std::string_view("\xEF\xBB\xBFv 0 0 0\r\nv\t1.0\t0\t0\r\n\r\n  V +0 2e0 .3E1 # top\r\nF 1 2 3"),
           std::string_view("v 0 0 0\rv 1 0 0 1\rv 0 2 3 0.5 0.5 0.5\rvt 0 0\rvn 0 1 0\rf -3/1/1 -2//1 \\\r-1/1\r"),
       }) {
    const Level level = must(import(text)).level;
    ASSERT_EQ(level.triangles.size(), 1);
    EXPECT_THAT(level.corners(level.triangles[0]), ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 2, 3}));
  }
}

TEST_F(Obj, ScaleAndUpOverrideTheFile) {
  EXPECT_EQ(must(import(kTriangle, {2, UpAxis::kZ})).level.vertices[2], (Vec3{0, 6, -4}));
  EXPECT_THAT(error_of(import(kTriangle, {-1})), HasSubstr("scale"));
}

TEST_F(Obj, LeavesTheNotchOfAConcaveFaceOpen) {
  const Level level =
      must(import("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8\n")).level;
  float area = 0;
  for (const Triangle& triangle : level.triangles) {
    const auto [a, b, c] = level.corners(triangle);
    area += length(cross(b - a, c - a)) / 2;
  }
  EXPECT_EQ(level.triangles.size(), 6);
  EXPECT_FLOAT_EQ(area, 7);
}

TEST_F(Obj, SeesThroughTransparentMaterialsAndWarnsOfMissingOnes) {
  folder.write("a.mtl", "newmtl glass\r\nd 0.4\r\nnewmtl fence\r\nmap_d holes.png\r\nnewmtl brick\r\nKd 1 0 0\r\n");
  std::string text = "mtllib a.mtl gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (const char* name : {"glass", "fence", "brick", "unknown"}) text += std::string("usemtl ") + name + "\nf 1 2 3\n";
  const ImportedLevel imported = must(import(text));
  std::vector<bool> opaque;
  for (const Triangle& triangle : imported.level.triangles)
    opaque.push_back(imported.level.blocks(triangle, Blocks::kSight));
  EXPECT_THAT(opaque, ElementsAre(false, false, true, true));
  EXPECT_THAT(imported.warnings, testing::Contains(HasSubstr("gone.mtl")));
}

TEST_F(Obj, NamesTheFileTheLineAndTheFault) {
  EXPECT_THAT(error_of(import("v 0 0 0\nv 1 0")), HasSubstr("my levél.txt: line 2: a vertex needs three numbers"));
  EXPECT_THAT(error_of(import("v 0 0 0\r\nv 1,5 0 0")), HasSubstr("line 2: '1,5' is not a number"));
  EXPECT_THAT(error_of(import("v nan 0 0")), HasSubstr("line 1: 'nan'"));
  EXPECT_THAT(error_of(import(std::string(kTriangle) + "f 1 2")), HasSubstr("line 5: a face needs"));
  EXPECT_THAT(error_of(import(std::string(kTriangle) + "f 1 2 4")), HasSubstr("line 5: '4' is not one of the 3"));
  for (const char* ending : {"vt 0.", "v 1 2 3", "f 1/1/1 2/2/2 3/3", "f 1/1 2/2 3/"}) {
    EXPECT_THAT(error_of(import(std::string(kTriangle) + ending)), HasSubstr("line 5: the file ends in the middle"));
  }
  EXPECT_THAT(error_of(import("v 0 0 0\n")), HasSubstr("no faces"));
  EXPECT_THAT(error_of(import("v 0 0 0\nv 1 0 0\nv 0 1e30 0\nf 1 2 3")), HasSubstr("scale"));
}

TEST(RealObj, LoadsWithItsKnownCount) {
  const std::string folder = SIGHTLINE_SOURCE_DIR "/../shared/maps/obj/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "skipped: the sample OBJ levels are absent";
  for (const auto& [name, triangles] : {std::pair{"nav_test.obj", 1612},
                                        {"undulating.obj", 5202},
                                        {"level_mesh.obj", 138},
                                        {"concave_polygon.obj", 64}}) {
    EXPECT_EQ(must(import_level(folder + name)).level.triangles.size(), triangles) << name;
  }
}

}  // namespace sightline
