"""A line chart with two logarithmic axes, as SVG."""
import math
from html import escape

WIDTH, HEIGHT = 720, 400
LEFT, RIGHT, TOP, BOTTOM = 84, 690, 70, 350
COLOURS = ["#1F77C9", "#868E96", "#F08C00", "#C2255C"]


def axis(values, start, end):
    """Returns the powers of ten that span the values, and a function from a value to its coordinate."""
    low = math.floor(math.log10(min(values)))
    high = max(math.ceil(math.log10(max(values))), low + 1)
    return ([10**power for power in range(low, high + 1)],
            lambda value: round(start + (end - start) * (math.log10(value) - low) / (high - low), 1))


def text(x, y, words, anchor="middle", style=""):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def log_log_plot(series, title, x_unit, y_unit):
    """`series` maps each name to its points, which are pairs of positive numbers."""
    xs, ys = zip(*(point for points in series.values() for point in points))
    x_ticks, to_x = axis(xs, LEFT, RIGHT)
    y_ticks, to_y = axis(ys, BOTTOM, TOP)
    parts = [text(LEFT, 24, title, "start", 'font-size="15" font-weight="bold"'),
             text((LEFT + RIGHT) / 2, HEIGHT - 12, x_unit)]
    for tick in x_ticks:
        parts += [f'<path d="M{to_x(tick)} {TOP}V{BOTTOM}" stroke="#DDD"/>', text(to_x(tick), BOTTOM + 18, f"{tick:,}")]
    for tick in y_ticks:
        parts += [f'<path d="M{LEFT} {to_y(tick)}H{RIGHT}" stroke="#DDD"/>',
                  text(LEFT - 6, to_y(tick) + 4, f"{tick:,} {y_unit}", "end")]
    key_x = LEFT
    for (name, points), colour in zip(series.items(), COLOURS):
        line = " ".join(f"{to_x(x)},{to_y(y)}" for x, y in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{to_x(x)}" cy="{to_y(y)}" r="3.5" fill="{colour}"/>' for x, y in points]
        parts += [f'<circle cx="{key_x + 5}" cy="46" r="5" fill="{colour}"/>', text(key_x + 15, 50, name, "start")]
        key_x += 40 + 7 * len(name)
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="12" fill="#2B2F38">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#FFF"/>', *parts, "</svg>", ""])
