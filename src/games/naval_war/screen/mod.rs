//! Naval war on the full screen.

mod fleets;
mod orders;
mod question;
mod sea;
mod sprite;

use orders::Orders;
use question::Question;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sea::Sea;

use super::agents::random;
use super::legend::team_style;
use super::{Action, Event, Kind, Level, NavalWar, Phase, Ship, ShipId, ShipRef, View};
use crate::model::{Cell, Illegal, Rng};
use crate::tui::screen::{
    Canvas, Input, Key, KeyHint, Response, Screen, Target, Viewport, centred, screen_style, theme,
};

type ScreenContext<'a> = crate::tui::screen::ScreenContext<'a, NavalWar>;

const LEVELS: [Level; 2] = [Level::Surface, Level::Deep];
/// The minimum and maximum height of the log, including its border.
const LOG_HEIGHTS: (u16, u16) = (5, 20);

pub struct NavalScreen {
    /// Both levels scroll together.
    viewport: Viewport,
    /// The level that the cursor is on.
    level: Level,
    selected: Option<ShipId>,
    question: Option<Question>,
    /// Whether the player asked to place the rest of the fleet at random.
    auto_places: bool,
    rng: Rng,
    /// The ship that acted last.
    actor: Option<ShipId>,
    /// The target of the last action, as it was before it.
    last_target: Option<Ship>,
    /// The ships before the next update.
    ships: Vec<Ship>,
}

impl NavalScreen {
    pub fn new(rng: Rng) -> Self {
        Self {
            viewport: Viewport::default(),
            level: Level::Surface,
            selected: None,
            question: None,
            auto_places: false,
            rng,
            actor: None,
            last_target: None,
            ships: Vec::new(),
        }
    }

    /// What the selected ship can do, during the player's own turn.
    fn orders<'a>(&self, context: ScreenContext<'a>) -> Option<Orders<'a>> {
        let ship = context.view.ship(self.selected?)?;
        Some(Orders { view: context.view, ship })
    }

    fn select(&mut self, ship: &Ship) {
        (self.selected, self.level) = (Some(ship.id), ship.kind.level());
        if let Some(cell) = ship.cell {
            self.viewport.go_to(cell);
        }
    }

    /// Brings the cursor to the home waters of a ship that is to be placed.
    fn go_home(&mut self, view: &View, ship: &Ship) {
        if let Some(home) = view.home(ship.seat)
            && view.phase == Phase::Placing
            && view.home_owner(self.viewport.cursor()) != Some(ship.seat)
        {
            self.viewport.go_to(home);
        }
    }

    /// Plays `action`, or asks first if it may be a mistake.
    fn act_or_ask(&mut self, view: &View, action: Action) -> Response<Action> {
        self.question = Question::about(view, action);
        if self.question.is_some() { Response::Handled } else { Response::Act(action) }
    }

    /// Selects the next or previous ship that has not acted.
    fn cycle(&mut self, context: ScreenContext<'_>, is_forward: bool) {
        let mut waiting: Vec<_> =
            context.player.into_iter().flat_map(|seat| context.view.waiting(seat)).collect();
        if !is_forward {
            waiting.reverse();
        }
        let mut following =
            waiting.iter().skip_while(|ship| Some(ship.id) != self.selected).skip(1);
        if let Some(ship) = following.next().or(waiting.first()) {
            self.select(ship);
        }
    }

    /// The two levels lie side by side, so the cursor crosses from one to the other.
    fn move_cursor(&mut self, context: ScreenContext<'_>, input: Input) -> bool {
        let (Cell { row, col }, last) =
            (self.viewport.cursor(), context.view.sea().cols.saturating_sub(1));
        let (level, col) = match (input, self.level) {
            (Input::Press(Key::Right), Level::Surface) if col == last => (Level::Deep, 0),
            (Input::Press(Key::Left), Level::Deep) if col == 0 => (Level::Surface, last),
            (Input::Press(Key::Char('l')), Level::Surface) => (Level::Deep, col),
            (Input::Press(Key::Char('l')), Level::Deep) => (Level::Surface, col),
            _ => return self.viewport.handle_input(input, context.view.sea()),
        };
        self.level = level;
        self.viewport.go_to(Cell::new(row, col));
        true
    }

    /// Moves `ship` to the cursor. From the other level only the cursor moves, to the ship's level,
    /// since the click may have been meant for a ship beside it.
    fn move_ship(&mut self, ship: &Ship) -> Response<Action> {
        let level = ship.kind.level();
        if std::mem::replace(&mut self.level, level) == level {
            return Response::Act(Action::Move(ship.id, self.viewport.cursor()));
        }
        let place = if level == Level::Surface { "on the surface" } else { "in the deep" };
        refused(ship, &format!("stays {place}; choose a cell marked ○"))
    }

    fn command(
        &mut self,
        context: ScreenContext<'_>,
        orders: Orders<'_>,
        input: Input,
    ) -> Response<Action> {
        let (ship, cursor) = (orders.ship, self.viewport.cursor());
        let pointed = match input.target() {
            Some(Target::Item(index)) => context.view.ships.get(index),
            _ => context.view.ship_at(cursor, self.level),
        };
        match (input, pointed) {
            (Input::Press(key @ (Key::Tab | Key::BackTab)), _) => {
                self.cycle(context, key == Key::Tab)
            }
            (Input::Press(Key::Char('r')), _) => {
                return self.act_or_ask(context.view, Action::Repair(ship.id));
            }
            (Input::Press(Key::Char('f')), _) => {
                return self.act_or_ask(context.view, Action::Fish(ship.id));
            }
            (Input::Press(Key::Char('e')), _) => return self.act_or_ask(context.view, Action::End),
            _ if !input.is_confirm_or_click() => return Response::Ignored,
            (_, Some(own)) if own.seat == ship.seat && own.acted => {
                return refused(own, "has already acted in this turn");
            }
            (_, Some(own)) if own.seat == ship.seat => self.select(own),
            (_, Some(enemy)) => return Response::Act(orders.against(enemy)),
            (_, None) => return self.move_ship(ship),
        }
        Response::Handled
    }
}

fn refused(ship: &Ship, why: &str) -> Response<Action> {
    Response::Refused(Illegal::new(format!("{} {why}", ShipRef::from(ship))))
}

impl Screen<NavalWar> for NavalScreen {
    fn update(&mut self, context: ScreenContext<'_>, events: &[Event]) {
        let view = context.view;
        for event in events {
            let (actor, target) = match *event {
                Event::Attacked { ship, target, .. } => (ship, Some(target)),
                Event::Fished { ship, catch } => (ship, catch),
                Event::Placed { ship, .. }
                | Event::Moved { ship, .. }
                | Event::Repaired { ship, .. } => (ship, None),
                Event::Ended { .. }
                | Event::Eliminated { .. }
                | Event::Scuttled { .. }
                | Event::Stalemate { .. } => continue,
            };
            self.actor = Some(actor.id);
            self.last_target =
                self.ships.iter().copied().find(|ship| target.is_some_and(|it| it.id == ship.id));
        }
        self.ships.clone_from(&view.ships);

        let own_turn = context.player.filter(|&seat| view.turn == Some(seat));
        let has_placed = matches!(events, [Event::Placed { .. }]);
        let is_kept = !has_placed
            && own_turn
                .is_some_and(|seat| view.waiting(seat).any(|it| Some(it.id) == self.selected));
        self.question.take_if(|_| !is_kept);
        match own_turn.and(view.next_ship()) {
            Some(_) if is_kept => {}
            Some(ship) => {
                self.select(ship);
                self.go_home(view, ship);
            }
            None => {
                self.selected = None;
                if let Some(cell) = self.actor.and_then(|id| view.ship(id)?.cell)
                    && !self.viewport.shows(cell)
                {
                    self.viewport.go_to(cell);
                }
            }
        }
    }

    fn draw(&mut self, context: ScreenContext<'_>, canvas: &mut Canvas, area: Rect) {
        let room = Rect {
            width: (area.width - fleets::WIDTH) / 2,
            height: area.height - LOG_HEIGHTS.0,
            ..area
        };
        let layout =
            self.viewport.layout(context.view.sea(), sea::room_within(room.as_size()), &sea::CELLS);
        let sea = Sea { screen: self, context, orders: self.orders(context), layout };
        let size = sea.size();
        let height = (size.height + LOG_HEIGHTS.1).min(area.height);
        let whole = centred(area, 2 * size.width + fleets::WIDTH, height);
        for (index, level) in (0..).zip(LEVELS) {
            let frame = Rect::new(whole.x + index * size.width, whole.y, size.width, size.height);
            sea.draw(canvas, frame, level);
        }
        let log = Rect::new(whole.x, whole.y + size.height, 2 * size.width, height - size.height);
        context.log.draw(canvas, log);
        fleets::draw(
            context,
            self.selected,
            canvas,
            Rect { x: log.right(), width: fleets::WIDTH, ..whole },
        );
    }

    fn status_line(&self, context: ScreenContext<'_>) -> Line<'static> {
        if let Some(question) = &self.question {
            return Line::styled(question.text.clone(), theme::WARNING.bold());
        }
        let Some(orders) = self.orders(context) else {
            return context.log.latest(1).next().unwrap_or_default();
        };
        let name = Span::styled(
            ShipRef::from(orders.ship).to_string(),
            screen_style(team_style(orders.ship.seat)).bold(),
        );
        Line::from(vec![
            name,
            format!(": {}", orders.status_line(self.viewport.cursor(), self.level)).into(),
        ])
    }

    fn keys(&self, context: ScreenContext<'_>) -> Vec<KeyHint> {
        let view = context.view;
        if context.player.is_none() || view.phase == Phase::Over {
            return Vec::new();
        }
        if self.question.is_some() {
            return vec![KeyHint::letter('y', "yes"), KeyHint::letter('n', "no")];
        }
        let can_fish = self.orders(context).is_some_and(|orders| orders.ship.kind == Kind::Trawler);
        if view.phase == Phase::Placing {
            let rest = KeyHint::letter('a', "place the rest at random");
            return vec![KeyHint::arrows("move"), KeyHint::new(Key::Enter, "place"), rest];
        }
        let mut keys = vec![KeyHint::new(Key::Enter, "act"), KeyHint::new(Key::Tab, "ship")];
        keys.extend(can_fish.then(|| KeyHint::letter('f', "fish")));
        keys.extend([
            KeyHint::letter('r', "repair"),
            KeyHint::letter('e', "end turn"),
            KeyHint::arrows("aim"),
            KeyHint::letter('l', "other level"),
            KeyHint::group("Click", "select, move or attack"),
        ]);
        keys
    }

    fn handle_input(&mut self, context: ScreenContext<'_>, input: Input) -> Response<Action> {
        if let Some(question) = self.question.take_if(|_| input.is_deliberate()) {
            return match input {
                Input::Press(Key::Char('y')) => Response::Act(question.action),
                Input::Press(Key::Char('q')) => Response::Ignored,
                _ => Response::Handled,
            };
        }
        if let Some(Target::Cell(level, cell)) = input.target() {
            self.level = LEVELS[level];
            self.viewport.point_at(cell);
        }
        match (self.orders(context), context.view.phase) {
            _ if self.move_cursor(context, input) => Response::Handled,
            (None, Phase::Placing | Phase::Playing)
                if context.player.is_some() && matches!(input, Input::Click(_)) =>
            {
                Response::Refused(Illegal::new("it is not your turn"))
            }
            // While the others place their fleets, it takes effect when the player's turn comes.
            (_, Phase::Placing) if input == Input::Press(Key::Char('a')) => {
                self.auto_places = true;
                self.auto_action(context).map_or(Response::Handled, Response::Act)
            }
            (None, _) => Response::Ignored,
            (Some(orders), Phase::Placing)
                if input.is_confirm_or_click()
                    && !matches!(input.target(), Some(Target::Item(_))) =>
            {
                // A ship has only one level, so a cell on either names its place.
                self.level = orders.ship.kind.level();
                Response::Act(Action::Place(self.viewport.cursor()))
            }
            (Some(orders), Phase::Playing) => self.command(context, orders, input),
            _ => Response::Ignored,
        }
    }

    fn auto_action(&mut self, context: ScreenContext<'_>) -> Option<Action> {
        let orders = self
            .orders(context)
            .filter(|_| self.auto_places && context.view.phase == Phase::Placing)?;
        random::order(context.view, orders.ship, &mut self.rng)
    }
}
