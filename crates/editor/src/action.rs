//! Everything that a menu, a button or a shortcut can ask for, each described once.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use lucide_icons::Icon;

use crate::document::{Document, Part};
use crate::widgets::{Button, MenuItem};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CMD: Modifiers = Modifiers::COMMAND;
const CMD_SHIFT: Modifiers = CMD.plus(Modifiers::SHIFT);
const CMD_ALT: Modifiers = CMD.plus(Modifiers::ALT);

macro_rules! actions {
    ($($action:ident: $label:literal, $icon:ident $(, $modifiers:expr, $key:ident)*;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Action {
            $($action,)*
        }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$action),*];

            pub(crate) fn label(self) -> &'static str {
                match self {
                    $(Self::$action => $label,)*
                }
            }

            pub(crate) fn icon(self) -> Icon {
                match self {
                    $(Self::$action => Icon::$icon,)*
                }
            }

            /// The one that menus show comes first.
            pub(crate) fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self {
                    $(Self::$action => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)*
                }
            }
        }
    };
}

actions! {
    New: "New", FilePlus, CMD, N;
    Open: "Open…", FolderOpen, CMD, O;
    OpenTyped: "Open by typed path…", Keyboard, CMD_ALT, O;
    OpenFolder: "Open folder…", Folder, CMD_SHIFT, O;
    Save: "Save", Save, CMD, S;
    SaveAs: "Save as…", SaveAll, CMD_SHIFT, S;
    SaveTyped: "Save to typed path…", Keyboard, CMD_ALT, S;
    Export: "Export", Download, CMD, E;
    ExportAll: "Write all exports", FolderDown, CMD_SHIFT, E;
    Sheet: "See the sheet, large", Grid3X3;
    CloseTab: "Close tab", X, CMD, W;
    Quit: "Quit", LogOut, CMD, Q;
    Undo: "Undo", Undo2, CMD, Z;
    Redo: "Redo", Redo2, CMD_SHIFT, Z, CMD, Y;
    History: "Undo history", History, CMD_SHIFT, H;
    SelectAll: "Select all emitters", SquareDashedMousePointer, CMD, A;
    Copy: "Copy", Copy, CMD, C;
    Paste: "Paste", ClipboardPaste, CMD, V;
    SaveToLibrary: "Save to library…", BookmarkPlus, CMD_SHIFT, L;
    Group: "Group", FolderPlus, CMD, G;
    Ungroup: "Ungroup", FolderMinus, CMD_SHIFT, G;
    Mute: "Mute", EyeOff, NONE, M;
    Solo: "Solo", Focus, SHIFT, M;
    Lock: "Lock", Lock, NONE, L;
    Duplicate: "Duplicate", CopyPlus, CMD, D;
    Rename: "Rename", Pencil, NONE, F2;
    Delete: "Delete", Trash2, NONE, Delete, CMD, Backspace;
    MoveUp: "Move up", ArrowUp, CMD, ArrowUp;
    MoveDown: "Move down", ArrowDown, CMD, ArrowDown;
    Find: "Find a setting", Search, CMD, F;
    Commands: "Find a command…", Command, CMD, K;
    PlayPause: "Play or pause", Play, NONE, Space;
    Restart: "Restart", SkipBack, NONE, Home, NONE, R;
    StepBack: "Previous frame", StepBack, NONE, ArrowLeft;
    StepForward: "Next frame", StepForward, NONE, ArrowRight;
    Presets: "Presets", LayoutGrid, CMD, P;
    FolderEffects: "Folder's effects", FolderSearch;
    Library: "Library", LibraryBig, CMD, L;
    ChooseLibrary: "Choose the library's folder…", FolderCog;
    Compare: "Compare", Columns2, NONE, B;
    KeepSnapshot: "Keep a new snapshot", Camera, SHIFT, B;
    RestoreSnapshot: "Revert to the snapshot", Undo2;
    DropSnapshot: "Forget the snapshot", X;
    Curves: "Curve editor", ChartSpline, NONE, C;
    FillWindow: "Fill the window", Maximize2, NONE, F11;
    Cost: "Cost meter", Gauge;
    MoveHandles: "Move handles", Move, NONE, W;
    TurnHandles: "Turn handles", RotateCw, NONE, E;
    ScaleHandles: "Scale handles", Scaling, NONE, S;
    SnapHandles: "Snap to the grid and to angles", Magnet, SHIFT, S;
    SnapTimes: "Snap to frames, bars and the graph's grid", Magnet;
    Variations: "Variations", Dices, CMD, J;
    Fit: "Fit to effect", Scan, NONE, F;
    TrueSize: "Show at true size", Maximize, NONE, Num1;
    Grid: "Grid", Grid3X3, NONE, G;
    Handles: "Handles", Crosshair, NONE, H;
    ChooseBackdrop: "Screenshot as background…", Image;
    NextTab: "Next tab", ArrowRight, Modifiers::CTRL, PageDown;
    PreviousTab: "Previous tab", ArrowLeft, Modifiers::CTRL, PageUp;
    ZoomIn: "Larger interface", ZoomIn, CMD, Plus, CMD, Equals;
    ZoomOut: "Smaller interface", ZoomOut, CMD, Minus;
    ZoomReset: "Normal interface", RotateCcw, CMD, Num0;
    Help: "Guides and shortcuts", CircleQuestionMark, NONE, F1;
    Manual: "Manual", BookOpen, SHIFT, F1;
}

impl Action {
    /// Whether it would do anything to a document, with what is selected there.
    pub(crate) fn applies_to(self, document: &Document) -> bool {
        let selected = document.selected();
        match self {
            Self::Undo => document.undo_label().is_some(),
            Self::Redo => document.redo_label().is_some(),
            Self::ExportAll => !document.effect().export.outputs.is_empty(),
            Self::Ungroup => selected.iter().any(|part| matches!(part, Part::Group(_))),
            Self::Group | Self::Mute | Self::Solo | Self::Lock => {
                !matches!(selected[0], Part::Effect | Part::Texture(_))
            }
            Self::SaveToLibrary => {
                matches!(selected[0], Part::Emitter(_) | Part::Group(_) | Part::Texture(_))
            }
            Self::Copy | Self::Duplicate | Self::Rename | Self::Delete | Self::MoveUp | Self::MoveDown => {
                selected[0] != Part::Effect
            }
            _ => true,
        }
    }

    /// Its shortcut as this system writes it; empty if it has none.
    pub(crate) fn keys(self, ui: &Ui) -> String {
        self.shortcuts().first().map(|shortcut| ui.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Its row in a menu; true if chosen.
    pub(crate) fn item_ui(self, ui: &mut Ui, enabled: bool) -> bool {
        self.labelled_item_ui(ui, self.label(), enabled)
    }

    pub(crate) fn labelled_item_ui(self, ui: &mut Ui, label: &str, enabled: bool) -> bool {
        MenuItem { aside: &self.keys(ui), enabled, ..MenuItem::new(label).icon(self.icon()) }.chosen(ui)
    }

    /// Its icon as a button, or with a state as a toggle. Gives itself if pressed.
    pub(crate) fn icon_ui(self, ui: &mut Ui, on: Option<bool>) -> Option<Self> {
        let hint = format!("{} ({})", self.label(), self.keys(ui)).replace(" ()", "");
        let button = Button::icon(self.icon(), self.label()).hint(&hint);
        let button = if let Some(on) = on { button.on(on) } else { button };
        button.ui(ui).clicked().then_some(self)
    }
}
