#include <unordered_map>

#include "core/labels.hpp"
#include "fail.hpp"
#include "geometry.hpp"
#include "svg_text.hpp"

namespace diorama {
namespace mapping {
namespace {

// In pixels.
constexpr double kCellWidth = 200;
constexpr double kCellHeight = 120;
constexpr double kBoxWidth = kCellWidth * kMapBoxWidth;
constexpr double kBoxHeight = kCellHeight * kMapBoxHeight;
constexpr double kBorder = 30;
constexpr double kTitleHeight = 30;
constexpr double kLegendHeight = 30;
constexpr double kLegendEntryWidth = 110;
constexpr double kRegionHeight = 16;

constexpr std::array<std::string_view, 12> kRegionColours{
    "#bfe3b4", "#f7d9a0", "#b5d8f2", "#f3bcc4", "#d6c6ee", "#f2eea2",
    "#a9e2d8", "#f5c3a0", "#d2d6da", "#e8bde6", "#d5e596", "#dcc7ab"};

constexpr std::string_view kMapStyle = R"(<style>
text{font-family:Helvetica,Arial,sans-serif;font-size:13px;fill:#1d2430;text-anchor:middle}
.box{fill:#fff;stroke:#39424e;stroke-width:1.5}
.dark .box{fill:#39424e}
.dark .name{fill:#fff}
.start{fill:none;stroke:#e09a00;stroke-width:3}
.region,.way{font-size:10px}
.way{fill:#1f5fa8;stroke:#fbfaf6;stroke-width:3;paint-order:stroke}
.link{fill:none;stroke:#39424e;stroke-width:1.5;stroke-linejoin:round}
.other{stroke:#1f5fa8;stroke-dasharray:5 3}
.left{text-anchor:start}
.right{text-anchor:end}
</style>
<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L10 5L0 10z" fill="#39424e"/></marker>
)";

constexpr std::string_view kRuleStyle = R"(<style>
.by-rule{stroke:#8a3fb0;stroke-width:2;stroke-dasharray:0.1 5;stroke-linecap:round}
.rule{fill:#8a3fb0;font-style:italic}
</style>
)";

constexpr std::string_view kDoorSign =
    R"(<rect x="-5" y="-7" width="10" height="14" fill="#c8955a" stroke="#5d3d17"/>)";
constexpr std::string_view kLockSign =
    R"(<path d="M-4 -2v-3a4 4 0 0 1 8 0v3" fill="none" stroke="#b3261e" stroke-width="2"/>)"
    R"(<rect x="-7" y="-2" width="14" height="10" rx="1" fill="#b3261e"/>)";
constexpr std::string_view kBlockSign =
    R"(<path d="M-4 -4l8 8m0 -8l-8 8" stroke="#b3261e" stroke-width="2.5"/>)";
constexpr std::string_view kOneWaySign =
    R"svg(<path class="link" d="M-12 0h24" marker-end="url(#arrow)"/>)svg";
constexpr std::string_view kDarkSign =
    R"(<g class="dark"><rect class="box" x="-10" y="-6" width="20" height="12"/></g>)";
constexpr std::string_view kStartSign =
    R"(<rect class="start" x="-10" y="-6" width="20" height="12"/>)";
constexpr std::string_view kRuleSign = R"(<path class="link by-rule" d="M-12 0h24"/>)";

struct LegendEntry {
  std::string_view sign;
  std::string_view meaning;
};
// The last is only for a map that has such a link.
constexpr std::array<LegendEntry, 7> kLegend{{{kStartSign, "start"},
                                              {kDarkSign, "dark"},
                                              {kDoorSign, "door"},
                                              {kLockSign, "locked"},
                                              {kOneWaySign, "one way"},
                                              {kBlockSign, "blocked"},
                                              {kRuleSign, "by a rule"}}};

class MapPicture {
 public:
  explicit MapPicture(const WorldModel& world) : world_(world), layout_(must(lay_out_map(world))) {}

  std::string draw() && {
    const bool has_rules =
        std::ranges::any_of(layout_.links, [](const MapLink& link) { return !link.rule.empty(); });
    const auto legend = std::span(kLegend).first(kLegend.size() - (has_rules ? 0 : 1));
    const double legend_width = kLegendEntryWidth * static_cast<double>(legend.size());
    const double width = std::max(layout_.columns * kCellWidth, legend_width) + 2 * kBorder;
    const double height = layout_.rows * kCellHeight + kTitleHeight + kLegendHeight + 2 * kBorder;
    put(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0:.0f} {1:.0f}">)"
        "\n{2}"
        R"(<rect width="100%" height="100%" fill="#fbfaf6"/>)"
        "\n",
        width, height, kMapStyle);
    if (has_rules) svg_ += kRuleStyle;
    draw_title(width);
    for (const MapLink& link : layout_.links) draw_line(link);
    for (const MapRoom& room : layout_.rooms) draw_room(room);
    for (const MapLink& link : layout_.links) draw_signs(link);
    draw_legend(legend, height - kBorder);
    return std::move(svg_) + "</svg>\n";
  }

 private:
  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    svg_ += fmt::format(format, std::forward<Args>(args)...);
  }

  static MapPoint pixels(MapPoint at) {
    return {kBorder + (at.x + 0.5) * kCellWidth,
            kBorder + kTitleHeight + (at.y + 0.5) * kCellHeight};
  }

  void put_text(std::string_view classes, MapPoint at, std::string_view text) {
    put(R"(<text class="{}" x="{:.0f}" y="{:.0f}">{}</text>)", classes, at.x, at.y, xml_text(text));
  }

  void put_sign(std::string_view sign, MapPoint at, std::string_view tip) {
    put("<g transform=\"translate({:.0f} {:.0f})\"><title>{}</title>{}</g>\n", at.x, at.y,
        xml_text(tip), sign);
  }

  void draw_title(double width) {
    constexpr double kSize = 20;
    for (const std::string& line : wrap_label(world_.story().title, width / kSize - 3, 1)) {
      put(R"(<text class="left" x="{0}" y="{1}" style="font-size:{2}px">{3}</text>)"
          "\n",
          kBorder, kBorder + kSize / 2, kSize, xml_text(line));
    }
  }

  static bool is_off_compass(const MapEnd& end) {
    return !end.direction.empty() && compass_step(end.direction) == Cell{};
  }

  void draw_line(const MapLink& link) {
    const bool other = is_off_compass(link.from) || (link.to && is_off_compass(*link.to));
    const bool one_way = link.to ? link.to->direction.empty() : !link.beyond.empty();
    put(R"(<path class="link{}" d=")", !link.rule.empty() ? " by-rule" : other ? " other" : "");
    char command = 'M';
    for (const MapPoint at : link.path) {
      put("{}{:.0f} {:.0f}", std::exchange(command, 'L'), pixels(at).x, pixels(at).y);
    }
    put("\"{}/>\n", one_way ? " marker-end=\"url(#arrow)\"" : "");
  }

  void draw_room(const MapRoom& room) {
    constexpr double kNameEms = 10;
    constexpr double kLineHeight = 15;
    const MapPoint middle = pixels(port(cell_of(room), {}));
    const std::string name = label(world_, room.entity);
    put(R"(<g class="room{}"><title>{}</title>)", room.dark ? " dark" : "", xml_text(name));
    put_box("box", middle, 0);
    if (room.start) put_box("start", middle, 3);
    if (room.region) draw_region(room.region, middle);
    const std::vector<std::string> lines = wrap_label(name, kNameEms, room.region ? 3 : 4);
    double y = middle.y - (room.region ? kRegionHeight / 2 : 0) -
               kLineHeight * (static_cast<double>(lines.size()) / 2 + 0.25);
    for (const std::string& line : lines) put_text("name", {middle.x, y += kLineHeight}, line);
    svg_ += "</g>\n";
  }

  void put_box(std::string_view classes, MapPoint middle, double outset) {
    put(R"(<rect class="{}" x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="3"/>)",
        classes, middle.x - kBoxWidth / 2 - outset, middle.y - kBoxHeight / 2 - outset,
        kBoxWidth + 2 * outset, kBoxHeight + 2 * outset);
  }

  void draw_region(Entity region, MapPoint middle) {
    constexpr double kRegionEms = 13;
    const std::size_t number = regions_.emplace(region, regions_.size()).first->second;
    const double bottom = middle.y + kBoxHeight / 2 - 1;
    put(R"(<rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" fill="{}"/>)",
        middle.x - kBoxWidth / 2 + 1, bottom - kRegionHeight, kBoxWidth - 2, kRegionHeight,
        kRegionColours[number % kRegionColours.size()]);
    for (const std::string& line : wrap_label(label(world_, region), kRegionEms, 1)) {
      put_text("region", {middle.x, bottom - 4}, line);
    }
  }

  void draw_signs(const MapLink& link) {
    draw_end(link.from, link.path.front(), link.beyond);
    if (link.to) draw_end(*link.to, link.path.back(), "");
    const MapPoint a = link.path[(link.path.size() - 1) / 2];
    const MapPoint b = link.path[link.path.size() / 2];
    const MapPoint middle = pixels({(a.x + b.x) / 2, (a.y + b.y) / 2});
    if (link.door) put_sign(link.locked ? kLockSign : kDoorSign, middle, label(world_, link.door));
    if (link.rule.empty()) return;
    // Clear of the line, and of the labels of its ends.
    if (std::abs(a.x - b.x) < std::abs(a.y - b.y)) {
      put_label("way rule right", {middle.x - 9, middle.y + 4}, link.rule, 10);
    } else {
      put_label("way rule", {middle.x, middle.y + (link.door ? 19 : 13)}, link.rule, 5.5);
    }
  }

  // It is cut short if need be, and shown whole under the pointer.
  void put_label(std::string_view classes, MapPoint at, std::string_view words, double ems) {
    for (const std::string& line : wrap_label(words, ems, 1)) {
      put("<g><title>{}</title>", xml_text(words));
      put_text(classes, at, line);
      svg_ += "</g>\n";
    }
  }

  // The side of the box says which compass point an exit has. Any other is labelled.
  void draw_end(const MapEnd& end, MapPoint edge, std::string_view beyond) {
    const MapRoom& room = layout_.rooms[end.room];
    const Cell side{sign(edge.x - room.column), sign(edge.y - room.row)};
    const MapPoint at = pixels(edge);
    if (end.blocked) put_sign(kBlockSign, {at.x + side.x * 12, at.y + side.y * 9}, "blocked");
    std::string words = is_off_compass(end) ? end.direction : "";
    if (!beyond.empty()) words += fmt::format(" to {}", beyond);
    // Labels to the east stand above their lines and those to the west below, so two can face.
    const MapPoint place =
        side.y == 0 ? MapPoint{at.x + side.x * 4, at.y + 4 - side.x * 9}
                    : MapPoint{at.x + (side.x == 0 ? 6 : -side.x * 3), at.y + 4 + side.y * 9};
    const bool leftward = side.y == 0 ? side.x < 0 : side.x > 0;
    put_label(leftward ? "way right" : "way left", place, words, side.y == 0 ? 5.5 : 6.5);
  }

  void draw_legend(std::span<const LegendEntry> legend, double y) {
    double x = kBorder + 12;
    for (const auto& [sign, meaning] : legend) {
      put_text("left", {x + 18, y + 4}, meaning);
      put_sign(sign, {x, y}, meaning);
      x += kLegendEntryWidth;
    }
  }

  const WorldModel& world_;
  MapLayout layout_;
  /// Numbered as they are met.
  std::unordered_map<Entity, std::size_t> regions_;
  std::string svg_;
};

}  // namespace
}  // namespace mapping

Result<std::string> map_to_svg(const WorldModel& world) {
  return guarded([&] { return mapping::MapPicture(world).draw(); });
}

}  // namespace diorama
