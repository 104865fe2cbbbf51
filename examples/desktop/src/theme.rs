//! Colours, fonts and spacing.

use eframe::egui::{
    Color32, Context, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle, Theme,
    style::ScrollStyle, vec2,
};

// The boards have these colours in both schemes. All around them has those of a `Palette`.
pub const BACKGROUND: Color32 = rgb(0x171b24);
pub const PANEL: Color32 = rgb(0x202633);
pub const CARD: Color32 = rgb(0x2b3344);
pub const RAISED: Color32 = rgb(0x3a455c);
pub const TEXT: Color32 = rgb(0xf1f3f8);
pub const FAINT: Color32 = rgb(0xa9b3c7);
pub const GREEN: Color32 = rgb(0x4ade80);
pub const DEEP_GREEN: Color32 = rgb(0x1b5e3a);
pub const GOLD: Color32 = rgb(0xffd24a);
/// Stands out on wood and on stones.
pub const MARKER: Color32 = rgb(0xd81e2c);
pub const BLUE: Color32 = rgb(0x2f6bd8);

/// The colours of the dark scheme or of the light one.
pub struct Palette {
    pub background: Color32,
    pub panel: Color32,
    pub card: Color32,
    pub raised: Color32,
    pub text: Color32,
    pub faint: Color32,
    /// For text and edges, and to fill what is behind them. It also marks the player to move.
    pub good: Color32,
    pub good_fill: Color32,
    pub bad: Color32,
    pub bad_fill: Color32,
    pub warning: Color32,
}

const DARK: Palette = Palette {
    background: BACKGROUND,
    panel: PANEL,
    card: CARD,
    raised: RAISED,
    text: TEXT,
    faint: FAINT,
    good: GREEN,
    good_fill: DEEP_GREEN,
    bad: rgb(0xff8585),
    bad_fill: rgb(0x663535),
    warning: GOLD,
};

const LIGHT: Palette = Palette {
    background: rgb(0xe9ecf2),
    panel: rgb(0xfbfcfe),
    card: rgb(0xd8dee9),
    raised: rgb(0xc8d0df),
    text: rgb(0x11151d),
    faint: rgb(0x4a5468),
    good: rgb(0x15733a),
    good_fill: rgb(0xc8f0d5),
    bad: rgb(0xb3202a),
    bad_fill: rgb(0xf8cfd0),
    warning: rgb(0x855a00),
};

pub fn palette(ctx: &Context) -> &'static Palette {
    match ctx.theme() {
        Theme::Dark => &DARK,
        Theme::Light => &LIGHT,
    }
}

/// The colour written as `0xrrggbb`.
pub const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub fn lighter(colour: Color32, by: f32) -> Color32 {
    colour.lerp_to_gamma(Color32::WHITE, by)
}

pub fn darker(colour: Color32, by: f32) -> Color32 {
    colour.lerp_to_gamma(Color32::BLACK, by)
}

pub fn install(ctx: &Context) {
    // Of the built-in fonts only the monospaced one has arrows.
    let mut fonts = FontDefinitions::default();
    let text_fonts = fonts.families.entry(FontFamily::Proportional).or_default();
    text_fonts.push("Hack".into());
    ctx.set_fonts(fonts);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colours(style, palette);
        });
    }
}

/// Lets text and buttons grow with the window, in steps, as each size renders the fonts anew.
pub fn scale_to_window(ctx: &Context) {
    let window = (ctx.content_rect().size() * ctx.zoom_factor()).round();
    let scale = (window / vec2(900.0, 640.0)).min_elem().clamp(1.0, 3.0);
    ctx.set_zoom_factor((scale * 4.0).floor() / 4.0);
}

fn set_sizes(style: &mut Style) {
    for (text, size) in [
        (TextStyle::Small, 13.0),
        (TextStyle::Body, 15.0),
        (TextStyle::Button, 15.0),
        (TextStyle::Heading, 20.0),
    ] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size.y = 30.0;
    style.spacing.icon_width = 18.0;
    style.spacing.scroll = ScrollStyle::solid();
    style.interaction.selectable_labels = false;
}

fn set_colours(style: &mut Style, palette: &Palette) {
    let Palette {
        card, raised, text, ..
    } = *palette;
    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, raised);
    visuals.extreme_bg_color = palette.background;
    visuals.weak_text_color = Some(palette.faint);
    visuals.selection.bg_fill = BLUE;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, card, card),
        (&mut widgets.inactive, raised, raised),
        (
            &mut widgets.hovered,
            raised.lerp_to_gamma(text, 0.12),
            raised,
        ),
        (&mut widgets.active, raised.lerp_to_gamma(text, 0.2), text),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke.color = text;
        state.corner_radius = 6.into();
    }
}
