//! Starts the game, in a window or on a page.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    desktop::run().map_or_else(
        |error| {
            eprintln!("error: {}", birds_rules::file::printable(&error.to_string()));
            2.into()
        },
        |()| 0.into(),
    )
}

#[cfg(not(target_family = "wasm"))]
mod desktop {
    use std::path::PathBuf;

    use birds::{App, Host};
    use clap::Parser;
    use eframe::egui::ViewportBuilder;

    /// A slingshot game and its level editor.
    #[derive(Parser)]
    #[command(version)]
    struct Args {
        /// A level to open, as JSON or Science Birds XML; or a pack, NAME.pack.json
        level: Option<PathBuf>,
        /// Open the editor
        #[arg(long)]
        edit: bool,
        /// Where progress and saved plays are kept [default: the user's data folder]
        #[arg(long, value_name = "DIR")]
        data: Option<PathBuf>,
    }

    pub fn run() -> Result<(), Box<dyn std::error::Error>> {
        let Args { level, edit, data } = Args::parse();
        let folder = data
            .or_else(|| Some(dirs::data_dir()?.join("phys-birds")))
            .ok_or("no data folder; give one with --data")?;
        let mut app = App::new(Host::new(folder));
        if edit {
            app.edit();
        }
        if let Some(path) = level {
            app.open(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        }
        let viewport =
            ViewportBuilder::default().with_inner_size([1280.0, 720.0]).with_min_inner_size([340.0, 340.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        Ok(eframe::run_native("Featherfall", options, Box::new(|_| Ok(Box::new(app))))?)
    }
}

#[cfg(target_family = "wasm")]
fn main() {
    use wasm_bindgen::JsCast;
    wasm_bindgen_futures::spawn_local(async {
        let element = |id: &str| web_sys::window()?.document()?.get_element_by_id(id);
        let (Some(canvas), Some(status)) = (element("game"), element("status")) else { return };
        let app = birds::App::new(birds::Host::new());
        let runner = eframe::WebRunner::new();
        match runner.start(canvas.unchecked_into(), Default::default(), Box::new(|_| Ok(Box::new(app)))).await
        {
            Ok(()) => status.remove(),
            Err(_) => {
                status.set_text_content(Some("The game needs WebGL, which this browser does not offer."))
            }
        }
    });
}
