//! The sound device: a browser's, the desktop's, or none.

pub use device::Output;

#[cfg(target_family = "wasm")]
mod device {
    pub struct Output(web_sys::AudioContext);

    impl Output {
        pub fn open() -> Option<Self> {
            web_sys::AudioContext::new().ok().map(Self)
        }

        pub fn play(&self, samples: Vec<f32>) -> Option<()> {
            drop(self.0.resume());
            let buffer = self.0.create_buffer(1, samples.len() as u32, crate::sound::RATE as f32).ok()?;
            buffer.copy_to_channel(&samples, 0).ok()?;
            let source = self.0.create_buffer_source().ok()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&self.0.destination()).ok()?;
            source.start().ok()
        }
    }
}

#[cfg(all(not(target_family = "wasm"), feature = "desktop"))]
mod device {
    use std::num::NonZero;

    pub struct Output(rodio::MixerDeviceSink);

    impl Output {
        pub fn open() -> Option<Self> {
            let mut sink = rodio::DeviceSinkBuilder::open_default_sink().ok()?;
            sink.log_on_drop(false);
            Some(Self(sink))
        }

        pub fn play(&self, samples: Vec<f32>) -> Option<()> {
            let rate = NonZero::new(crate::sound::RATE)?;
            self.0.mixer().add(rodio::buffer::SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples));
            Some(())
        }
    }
}

#[cfg(all(not(target_family = "wasm"), not(feature = "desktop")))]
mod device {
    pub enum Output {}

    impl Output {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn play(&self, _: Vec<f32>) -> Option<()> {
            match *self {}
        }
    }
}
