//! Random maps in today's JSON format, with embedded tilesets and no templates.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

pub const TILESETS: u32 = 3;
pub const TILES_PER_SET: u32 = 4;
pub const ALIGNMENTS: [&str; 9] =
    ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

pub struct Generator {
    rng: Pcg32,
    last_id: u32,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { rng: Pcg32::seed_from_u64(seed), last_id: 0 }
    }

    /// Both ends are included.
    pub fn int(&mut self, low: i32, high: i32) -> i32 {
        low + (self.rng.next_u32() % (high - low + 1) as u32) as i32
    }

    pub fn real(&mut self, low: i32, high: i32) -> f64 {
        f64::from(self.int(64 * low, 64 * high)) / 64.0
    }

    pub fn coin(&mut self) -> bool {
        self.int(0, 1) == 1
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.int(0, choices.len() as i32 - 1) as usize].clone()
    }

    pub fn map(&mut self) -> Value {
        let cell = [self.pick(&[16, 24]), self.pick(&[16, 20])];
        json!({
            "type": "map", "orientation": "orthogonal", "class": self.word(), "properties": self.properties(),
            "width": 4, "height": 3, "tilewidth": cell[0], "tileheight": cell[1],
            "tilesets": (0..TILESETS).map(|index| self.tileset(index, cell)).collect::<Value>(),
            "layers": self.list(2, 3, |this| this.layer(2)),
        })
    }

    fn list(&mut self, least: i32, most: i32, mut make: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.int(least, most)).map(|_| make(self)).collect()
    }

    fn id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn word(&mut self) -> &'static str {
        self.pick(&["", "", "coin", "a <b> & \"c\"", " café "])
    }

    fn properties(&mut self) -> Value {
        self.named_values(2).into_iter().map(|(name, value)| with(value, "name", name)).collect()
    }

    fn named_values(&mut self, depth: u32) -> Vec<(&'static str, Value)> {
        let names: Vec<_> = ["solid", "grip", "note"].into_iter().filter(|_| self.coin()).collect();
        names.into_iter().map(|name| (name, self.typed_value(depth))).collect()
    }

    fn typed_value(&mut self, depth: u32) -> Value {
        match self.int(0, if depth == 0 { 4 } else { 6 }) {
            0 => json!({ "type": "bool", "value": self.coin() }),
            1 => json!({ "type": "int", "value": self.int(-1, 1) }),
            2 => json!({ "type": "float", "value": self.pick(&[0.0, 0.1, 2.0, 1.0e-7, 1.0e6, -3.0e25]) }),
            3 => json!({ "type": "string", "value": self.word() }),
            4 => json!({ "type": "string", "value": self.pick(&["007", "true", "two\n lines\n"]) }),
            5 => json!({ "type": "list", "value": self.list(0, 3, |this| this.typed_value(depth - 1)) }),
            _ => {
                let members = self.named_values(depth - 1).into_iter();
                let members: Value = members.map(|(name, member)| (name, member["value"].clone())).collect();
                json!({ "type": "class", "propertytype": "Surface", "value": members })
            }
        }
    }

    fn tileset(&mut self, index: u32, cell: [i32; 2]) -> Value {
        let size = if self.coin() { cell } else { [self.int(8, 40), self.int(8, 40)] };
        let is_collection = self.coin();
        let mut tileset = json!({
            "firstgid": 1 + index * TILES_PER_SET, "name": format!("set {index}"), "class": self.word(),
            "tilewidth": size[0], "tileheight": size[1], "tilecount": TILES_PER_SET,
            "tilerendersize": self.pick(&["tile", "grid"]),
            "fillmode": self.pick(&["stretch", "preserve-aspect-fit"]),
            "properties": self.properties(),
            "tiles": (0..TILES_PER_SET).map(|id| self.tile(id, size, is_collection)).collect::<Value>(),
        });
        if self.coin() {
            tileset["tileoffset"] = json!({ "x": self.int(-9, 9), "y": self.int(-9, 9) });
        }
        if self.coin() {
            tileset["objectalignment"] = json!(self.pick(&ALIGNMENTS));
        }
        tileset
    }

    fn tile(&mut self, id: u32, mut size: [i32; 2], has_own_image: bool) -> Value {
        let mut tile = json!({ "id": id, "type": self.word(), "properties": self.properties() });
        if has_own_image {
            size = [self.int(8, 40), self.int(8, 40)];
            (tile["imagewidth"], tile["imageheight"]) = (json!(size[0]), json!(size[1]));
            if self.coin() {
                size = [self.int(4, size[0] - 2), self.int(4, size[1] - 2)];
                (tile["x"], tile["y"]) = (json!(2), json!(1));
                (tile["width"], tile["height"]) = (json!(size[0]), json!(size[1]));
            }
        }
        let shapes = match self.int(0, 4) {
            0 => json!([]),
            1 => json!([{ "id": 1, "x": 0, "y": 0, "width": size[0], "height": size[1] }]),
            _ => self.list(1, 2, |this| this.shape(12)),
        };
        with(tile, "objectgroup", json!({ "type": "objectgroup", "objects": shapes }))
    }

    fn global_id(&mut self) -> u32 {
        self.int(1, (TILESETS * TILES_PER_SET) as i32) as u32 | (self.int(0, 15) as u32) << 28
    }

    fn layer(&mut self, depth: u32) -> Value {
        let mut layer = match self.int(0, if depth == 0 { 3 } else { 4 }) {
            0 => {
                json!({ "type": "tilelayer", "width": 4, "height": 3, "data": self.cells(12), "x": self.int(-1, 1), "y": self.int(-1, 1) })
            }
            1 => {
                let mut chunk = |x: i32| json!({ "x": x, "y": self.int(-2, 2), "width": 2, "height": 2, "data": self.cells(4) });
                json!({ "type": "tilelayer", "chunks": [chunk(-2), chunk(2)] })
            }
            2 | 3 => json!({ "type": "objectgroup", "objects": self.list(1, 4, Self::object) }),
            _ => json!({ "type": "group", "layers": self.list(0, 2, |this| this.layer(depth - 1)) }),
        };
        (layer["id"], layer["name"], layer["class"]) =
            (json!(self.id()), json!(self.word()), json!(self.word()));
        (layer["offsetx"], layer["offsety"]) = (json!(self.real(-9, 9)), json!(self.real(-9, 9)));
        with(layer, "properties", self.properties())
    }

    fn cells(&mut self, count: i32) -> Value {
        self.list(count, count, |this| json!(if this.int(0, 2) == 0 { this.global_id() } else { 0 }))
    }

    fn object(&mut self) -> Value {
        if self.coin() {
            return self.shape(60);
        }
        let mut object = with(self.plain_object(60), "gid", self.global_id());
        for side in ["width", "height"] {
            if self.int(0, 3) == 0 {
                object[side] = json!(0);
            }
        }
        object
    }

    fn shape(&mut self, reach: i32) -> Value {
        let object = self.plain_object(reach);
        match self.int(0, 3) {
            0 => object,
            1 => with(object, "ellipse", true),
            2 => with(object, "capsule", true),
            _ => {
                // A star round the origin, which is often concave.
                let rays = [[2.0, 0.0], [1.0, 1.0], [-1.0, 2.0], [-2.0, 0.0], [-1.0, -1.0], [1.0, -2.0]];
                let corners = rays.map(|[x, y]| {
                    let length = self.real(1, reach / 3);
                    json!({ "x": x * length, "y": y * length })
                });
                with(with(with(object, "width", 0), "height", 0), "polygon", corners.to_vec())
            }
        }
    }

    fn plain_object(&mut self, reach: i32) -> Value {
        let (width, angle) = (self.real(3, reach), self.real(-360, 360));
        json!({
            "id": self.id(), "name": self.word(), "type": self.word(), "properties": self.properties(),
            "x": self.real(0, reach), "y": self.real(0, reach), "rotation": self.pick(&[0.0, 45.0, 90.0, angle]),
            "width": width, "height": if self.coin() { width } else { self.real(3, reach) },
        })
    }
}

pub fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

/// Nothing, if the value is not an array.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Calls `visit` on every JSON object, children first.
pub fn walk(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(|item| walk(item, visit)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| walk(field, visit));
            visit(value);
        }
        _ => {}
    }
}
