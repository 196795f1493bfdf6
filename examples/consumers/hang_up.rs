// usage: hang_up WORLD SAVE. Moves a thing by name, saves, and says where the save has it.
// docs/embedding.md says how to make diorama.rs.

#[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
mod diorama;

use diorama::*;
use std::error::Error;
use std::ffi::{CStr, CString};
use std::{env, mem, ptr};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn check(status: dio_status) -> Outcome<()> {
    if status == DIO_OK as dio_status {
        return Ok(());
    }
    let message = unsafe { CStr::from_ptr(dio_error_message()) };
    Err(message.to_str()?.into())
}

struct World(*mut dio_world);

impl World {
    fn open(file: &CStr) -> Outcome<World> {
        let mut world = ptr::null_mut();
        unsafe {
            let mut def: dio_world_def = mem::zeroed();
            check(dio_world_def_init(&mut def, mem::size_of_val(&def)))?;
            def.file = file.as_ptr();
            check(dio_world_open(&def, &mut world))?;
        }
        Ok(World(world))
    }

    fn find(&self, name: &str) -> Outcome<dio_entity> {
        let (name, mut entity) = (CString::new(name)?, 0);
        check(unsafe { dio_find(self.0, name.as_ptr(), &mut entity) })?;
        Ok(entity)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { dio_world_free(self.0) };
    }
}

fn main() -> Outcome<()> {
    let files: Vec<_> = env::args().map(CString::new).collect::<Result<_, _>>()?;
    let world = World::open(&files[1])?;
    let (cloak, hook) = (world.find("velvet cloak")?, world.find("brass hook")?);
    check(unsafe { dio_move(world.0, cloak, hook) })?;
    check(unsafe { dio_save(world.0, files[2].as_ptr()) })?;

    let saved = World::open(&files[2])?;
    let cloak = saved.find("velvet cloak")?;
    let place = unsafe { CStr::from_ptr(dio_name(saved.0, dio_location(saved.0, cloak))) };
    println!("{}", place.to_str()?);
    Ok(())
}
