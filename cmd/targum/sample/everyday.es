Hola.
¡Hola!
¡Hola, mundo!
Buenos días.
¡Buenos días!
Buenas tardes.
Buenas noches.
Buenas noches.
Adiós.
¿Cómo estás?
Hola, ¿cómo estás?
¿Cómo estás hoy?
Estoy bien, gracias.
Estoy bien, ¿y tú?
Muy bien, gracias.
Gracias.
Muchas gracias.
De nada.
Sí, por favor.
No, gracias.
Lo siento.
Lo siento, no entiendo.
Perdón.
Hasta mañana.
¡Hasta luego!
Hasta pronto, mi amigo.
¿Cómo te llamas?
Hola, ¿cómo te llamas?
Me llamo Ana.
Hola, me llamo David.
Me llamo Laura y soy estudiante.
Buenos días, me llamo Daniel.
Me llamo Pablo y vivo en Madrid.
Mucho gusto.
Hola, Marta, mucho gusto.
¿De dónde eres?
Soy de España.
Soy de Inglaterra, pero vivo aquí.
Somos de México.
¿Dónde vives?
Vivo en una ciudad pequeña.
¿Cuántos años tienes?
Tengo veinte años.
¿Hablas inglés?
¿Hablas español con tu familia?
Hablo un poco de español.
No hablo español.
No entiendo.
No sé.
¿Puedes ayudarme?
¿Puedes repetir la pregunta, por favor?
Habla más despacio, por favor.
Te quiero.
Te quiero mucho.
Buenas noches, mamá, te quiero.
Sabes que te quiero.
¡Yo también te quiero!
Te extraño.
¿Dónde está la estación de tren?
Me gustaría un café.
Me gustaría un café con leche, por favor.
¿Dónde está el baño?
¿Cuánto cuesta?
¿Qué hora es?
¡Bienvenido a nuestra casa!
Bienvenido a España, Daniel.
¡Feliz cumpleaños!
¡Feliz Año Nuevo!
¡Feliz Navidad a todos!
¡Buena suerte!
Buena suerte con tu examen.
¡Felicidades, tienes un trabajo nuevo!
Que tengas un buen día.
¡Que tengas un buen viaje!
Gracias por tu ayuda.
Gracias por el regalo.
Gracias por venir hoy.
Muchas gracias por la cena.
Gracias por todo, papá.
Gracias, eres muy amable.
Buenas tardes, tengo una pregunta.
Buenas noches, tenemos una reserva.
Buenos días, ¿cómo está tu madre?
Adiós y gracias por tu tiempo.
Adiós, nos vemos el lunes.
Entra, la puerta está abierta.
Siéntate aquí, por favor.
Un momento, por favor.
¡Por supuesto que puedes venir!
No te preocupes, todo está bien.
No hay problema.
Esa es una buena idea.
¡Qué sorpresa!
Estoy de acuerdo contigo.
Tienes razón.
Es verdad, yo estaba allí.
¿Qué estás haciendo?
¿Qué es esto?
¿Quién eres?
¿Quién es ese hombre?
¿Dónde estás?
Estoy aquí.
Esto es una prueba.
Este es mi amigo Carlos.
¿Conoces a mi hermana?
No conozco a esa mujer.
Perdón, ¿es esta tu bolsa?
Lo siento, no tengo tiempo.
Sí, entiendo el problema.
No, no soy de aquí.
Hola, papá, estoy en casa.
Buenos días, ¿dormiste bien?
Hola, ¿hay alguien allí?
¿Qué quieres?
Necesito ayuda.
¡Vamos!
¡Espérame!
¡Ten cuidado!
Mi familia es muy grande.
Tengo dos hermanos y una hermana.
¿Tienes hijos?
Tenemos un hijo y una hija.
Mi madre es médica.
Mi padre trabaja en un banco.
Mis padres viven cerca del mar.
Mi hermano es más alto que mi padre.
Tu hermana es muy inteligente.
Su esposa habla tres idiomas.
Su esposo cocina muy bien.
Mi abuela tiene ochenta años.
Mi abuelo lee el periódico cada mañana.
El bebé está durmiendo.
Los niños están en el jardín.
Nuestra hija quiere un perro.
Nuestro hijo no come verduras.
¿Dónde viven tus padres?
¿Cuántos hermanos tienes?
No tengo hermanas.
Mi tío tiene un restaurante en la ciudad.
Mi tía vendrá el domingo.
Mi primo vive en Londres.
Esta es una foto de mi familia.
Ella es mi mejor amiga.
Él es mi hermano mayor.
Ellos son mis padres.
Somos buenos amigos.
¿Estás casado?
Mi hermana no está casada.
La boda será en junio.
Visité a mis abuelos ayer.
Llama a tu madre esta noche.
Ayuda a tu hermano con su tarea.
Mi padre no bebe café.
Mi madre compró flores para mi tía.
Sus padres son muy amables.
La niña tiene los ojos azules.
El niño está jugando con su perro.
Mi esposa está en el trabajo.
Mi esposo llegará a las ocho.
Su novio es de Argentina.
Mi novia estudia en la universidad.
¿Cuántos años tiene tu hijo?
Mi hija tiene seis años.
Hoy es el cumpleaños de mi madre.
Siempre comemos juntos los domingos.
Vivo con mis padres.
Ella vive sola con dos gatos.
Mis abuelos tenían una granja.
Mi hermano nació en mayo.
Nací en un pueblo pequeño.
¡Qué bebé tan bonito!
Tus hijos son muy altos.
¿Está tu padre en casa?
Mi madre no está aquí ahora.
Voy a visitar a mi tío.
Estamos esperando a mi hermana.
Mi hermana menor toca el piano.
Nuestros vecinos tienen cuatro hijos.
Toda la familia fue a la playa.
Hablé con mi padre anoche.
Mi abuela hace la mejor sopa.
Su hermano nunca llama.
¿Quién es la mujer de la foto?
Ese hombre es mi abuelo.
Los niños no quieren dormir.
Mis amigos vienen a la fiesta.
Quiero conocer a tu familia.
¿Cómo está tu abuela hoy?
Ella tiene los ojos de su madre.
Mi hijo está aprendiendo a leer.
Mis padres no hablan inglés.
La familia es muy importante para mí.
Mi hermana y yo compartimos una habitación.
Papá, ¿dónde están mis zapatos?
¡Mamá, tengo hambre!
Visitaremos a nuestros amigos en agosto.
Su casa está cerca de nuestra casa.
Mi tío vendió su coche viejo.
Su hija trabaja con mi esposa.
Escribí una carta a mi abuela.
El bebé lloró toda la noche.
¿Tu hermano tiene novia?
Mi padre era profesor.
Eres mi mejor amigo.
Tengo muchos amigos en esta ciudad.
La casa es grande.
Mi casa es pequeña pero bonita.
Vivimos en una casa vieja.
El apartamento tiene dos dormitorios.
La cocina está muy limpia.
El baño está a la izquierda.
Abre la ventana, por favor.
¡Cierra la puerta!
No abras la puerta.
La ventana está cerrada.
¿Dónde están mis llaves?
Tus llaves están en la mesa.
No puedo encontrar mis gafas.
El libro está en la mesa.
Hay una silla en la cocina.
Hay flores en el jardín.
Enciende la luz, por favor.
Apaga la televisión y ve a la cama.
Tengo que limpiar mi habitación.
Limpiamos la casa el sábado.
¿Quién va a lavar los platos?
El suelo está sucio.
Esta cama es muy cómoda.
Necesitamos un sofá nuevo.
La leche está en la nevera.
La nevera está vacía otra vez.
No hay agua caliente.
La ducha no funciona.
Voy a casa.
Quiero ir a casa.
¿Estás en casa ahora?
Llegamos a casa muy tarde.
Compraron una casa con jardín.
Nuestro apartamento está en el tercer piso.
El ascensor está al lado de las escaleras.
Pon los platos en la mesa.
Las toallas están en el armario.
Mi habitación tiene una ventana grande.
Alguien está en la puerta.
No hay nadie en la casa.
Dejé mi abrigo en la sala.
El reloj está en la pared.
Vamos a pintar la cocina.
Los vecinos hacen mucho ruido.
No hagas ruido, el bebé está durmiendo.
Me gusta tu casa.
¡Qué jardín tan bonito!
Tus zapatos están debajo de la cama.
El coche está en el garaje.
Saca la basura, por favor.
Lavo mi ropa los sábados.
Él está viendo la televisión en la sala.
Ella abrió la ventana de su habitación.
¿Cerraste la puerta?
Perdí la llave de la casa.
Esta lámpara es de mi abuela.
El alquiler es demasiado alto.
Estamos buscando un apartamento más grande.
¿Cuál es tu dirección?
Vivo en esta calle.
Es un barrio muy tranquilo.
Puedes dormir en el sofá.
Necesito otra manta.
Las plantas necesitan agua.
Hay un árbol detrás de la casa.
¿Puedo usar tu baño?
Estaré en casa todo el día.
La mesa es demasiado pequeña para seis personas.
No tenemos suficientes sillas.
¿Qué hay en la caja?
La caja está llena de libros.
No dejes tu ropa en el suelo.
Mi padre está lavando el coche.
Ven a mi casa después de la escuela.
Vivieron aquí durante diez años.
El espejo del baño está roto.
Me levanto a las siete.
Ella se levanta muy temprano.
Me ducho antes del desayuno.
¡Despierta, es tarde!
Dormí muy bien anoche.
Voy a dormir.
Salimos de la casa a las ocho.
La luz de la cocina no funciona.
¿Hay jabón en el baño?
Nuestra casa tiene una puerta roja.
Me gustaría vivir en el campo.
Él ya no vive aquí.
¿Por qué está abierta la ventana?
Encontré tu reloj debajo del sofá.
Tengo hambre.
¿Tienes hambre?
Tengo sed.
No tengo hambre, gracias.
¿Qué quieres comer?
Quiero comer algo.
¿Quieres algo de beber?
Me gustaría un vaso de agua.
Quiero un café sin azúcar.
¿Te gustaría una taza de té?
El café está muy caliente.
Mi té ya está frío.
Me gusta el café.
No me gusta la leche.
¿Te gusta el pescado?
Me gustan las manzanas.
¡Me encanta el chocolate!
El desayuno está listo.
La cena estará lista en diez minutos.
¿Qué hay para el almuerzo?
La comida está deliciosa.
Esta sopa necesita más sal.
Como pan con mantequilla cada mañana.
Ella bebe jugo de naranja.
Comemos mucha fruta en verano.
Ellos no comen carne.
Él está comiendo una manzana.
Comí demasiado.
¿Qué comiste ayer?
Comimos pollo con arroz.
Voy a hacer una ensalada.
Mi madre está haciendo un pastel.
¿Quién hizo este pastel?
Necesito tres huevos y un poco de leche.
No hay pan en casa.
¿Hay queso en la nevera?
Corta los tomates y la cebolla.
Pásame la sal, por favor.
¡Come tus verduras!
No comas tan rápido.
Bebe más agua.
Una mesa para dos, por favor.
¿Puedo ver el menú?
La cuenta, por favor.
¿Puedes traer la cuenta?
El camarero es muy amable.
Me gustaría el pescado con patatas.
Nos gustaría una botella de vino.
Dos cervezas, por favor.
¿Prefieres vino tinto o vino blanco?
Prefiero el té.
No bebo cerveza.
Este restaurante es muy bueno.
El restaurante abre a las siete.
¿Hay un buen restaurante cerca de aquí?
Me gustaría reservar una mesa.
Necesito un tenedor y un cuchillo.
Esta cuchara está sucia.
Ten cuidado, el plato está caliente.
¿Quieres más arroz?
No quiero postre.
Los niños quieren helado.
Quiero un helado de chocolate.
Estas naranjas son muy dulces.
Los plátanos todavía están verdes.
¿Cuál es tu comida favorita?
Mi comida favorita es la pizza.
Vamos a pedir una pizza esta noche.
Soy vegetariano.
No puedo comer huevos.
¿Esta sopa tiene carne?
Me gusta cocinar para mis amigos.
Mi hermano no sabe cocinar.
Cocinaré mañana.
Estamos comiendo en el jardín.
¿A qué hora es la cena?
¿Quieres cenar con nosotros?
Desayuno con mis hijos.
No he comido hoy.
¿Ya has comido?
El pan está fresco.
Compré un sándwich de queso.
Ella pidió una ensalada y un vaso de agua.
Él bebió toda la leche.
Necesitamos aceite, sal y azúcar.
Esta salsa es demasiado picante para mí.
¿Puedo probar la sopa?
¡Tienes que probar este queso!
Otro café, por favor.
Bebo dos tazas de café todos los días.
El agua está muy fría.
Me gustaría un jugo sin hielo.
El pollo está en el horno.
¿Quién comió mis galletas?
Las fresas son para el pastel.
Nos gusta la comida mexicana.
No me gustan las cebollas.
¿Te gustan las fresas?
La botella está casi vacía.
Tu vaso está lleno.
Vamos a comer, tengo mucha hambre.
Siempre comen en el mismo restaurante.
El almuerzo estuvo muy bueno.
Quiero té con limón.
Lava la fruta antes de comer.
Hay un poco de sopa para ti.
No tenemos café, solo té.
Mi padre está preparando el desayuno.
¿Dónde podemos comer?
Me gustaría una cerveza y una hamburguesa.
Este vino es de Chile.
Necesito un café antes de la reunión.
Ella nunca come en casa.
Dame una manzana, por favor.
¿Está libre esta mesa?
La carne está fría y la cerveza está tibia.
Estoy bebiendo té con miel.
¿Cuánto cuesta esta camisa?
¿Cuánto cuestan estos zapatos?
Cuesta veinte euros.
El libro cuesta diez dólares.
Es demasiado caro.
Este abrigo es muy barato.
¿Tienes algo más barato?
Quiero comprar un regalo para mi madre.
Estoy buscando una chaqueta negra.
Solo estoy mirando, gracias.
¿Puedo pagar con tarjeta?
Voy a pagar en efectivo.
No tengo dinero.
¿Cuánto dinero necesitas?
Aquí está tu cambio.
Necesito el recibo, por favor.
La tienda está cerrada hoy.
¿A qué hora abre la tienda?
El supermercado cierra a las nueve.
Voy al supermercado.
¿Necesitas algo de la tienda?
Compra pan y leche, por favor.
Fuimos al mercado esta mañana.
La fruta es más barata en el mercado.
Me gustaría un kilo de tomates.
Olvidé comprar huevos.
Ella compró un vestido rojo.
¿Qué compraste?
No compré nada.
¿Dónde compraste ese sombrero?
Estos pantalones son demasiado largos.
La falda es un poco corta.
Necesito una talla más grande.
¿Cuál es tu talla?
¿Tienes esta camisa en azul?
Me gusta este vestido.
No me gustan esos zapatos.
Quiero devolver esta chaqueta.
¿Necesitas una bolsa?
Los precios son muy altos aquí.
Es un buen precio.
Venden pescado fresco los viernes.
Esta tienda vende libros viejos.
¿Dónde puedo comprar agua?
Perdí mi cartera.
Mi tarjeta de crédito no funciona.
El banco está cerrado los domingos.
Tengo que ir al banco.
Gastamos demasiado dinero.
Estoy ahorrando dinero para un viaje.
Él pagó la cuenta.
¿Quién va a pagar?
Pagaré mañana.
Vamos a comprar un coche nuevo.
Compraré los billetes esta tarde.
¡No compres más ropa!
Los niños necesitan zapatos nuevos.
Hay mucha gente en la tienda.
La panadería está en la esquina.
Siempre compro pan aquí.
¿Cuál prefieres?
Prefiero la camisa verde.
¿Quieres algo más?
Eso es todo, gracias.
La lista está en mi bolsillo.
Este regalo es para ti.
Solo tengo cinco euros.
El café es gratis hoy.
Ella quiere vender su bicicleta.
No podemos comprar esa casa.
Mis botas nuevas son muy cómodas.
Él siempre lleva una camisa blanca.
Necesito calcetines y un suéter.
¿Está abierto el mercado hoy?
¿Dónde tengo que pagar?
Ese reloj es más caro que mi coche.
Quiero enviar este paquete a México.
Tu paquete llegó esta mañana.
Me gusta viajar.
Me gustaría ir a España.
Vamos a viajar en tren.
El tren sale a las nueve.
¿A qué hora llega el tren?
¿Cuándo sale el próximo autobús?
La estación de tren está cerca del hotel.
Estoy en la estación de tren.
Un billete a Madrid, por favor.
Me gustaría comprar dos billetes para mañana.
¿Cuánto cuesta el billete?
¿Este tren va a Barcelona?
Perdimos el último tren.
El autobús está lleno.
Estoy esperando el autobús.
¿Dónde está la parada de autobús?
Necesito un taxi.
¿Puedes llamar un taxi?
Al aeropuerto, por favor.
El aeropuerto está lejos de la ciudad.
Nuestro vuelo sale en dos horas.
El avión llegó tarde.
El vuelo fue muy largo.
Aquí está mi pasaporte.
¡No olvides tu pasaporte!
No puedo encontrar mi maleta.
Esta maleta es muy pesada.
¿Cuántas maletas tienes?
¿Está libre este asiento?
Prefiero un asiento cerca de la ventana.
Tengo una reserva para tres noches.
Me gustaría una habitación para dos personas.
El hotel tiene una piscina.
¿Está incluido el desayuno?
Nuestra habitación está en el segundo piso.
El hotel era limpio y tranquilo.
Estamos buscando un hotel barato.
¿Puedo dejar mi maleta aquí?
Estamos de vacaciones.
¿Adónde vas?
Voy a la playa.
Iremos a las montañas en invierno.
Fui a Italia el año pasado.
¿Has estado en México?
Nunca he estado en París.
Viajaron por el mundo.
¿Cómo fue tu viaje?
El viaje fue corto pero divertido.
Esta ciudad es hermosa.
Quiero visitar el museo.
El museo está cerrado los lunes.
¿Puedes tomar una foto?
Tomamos muchas fotos del castillo.
Hay muchos turistas en verano.
Quiero alquilar un coche.
Mi coche es muy viejo.
El coche necesita gasolina.
¿Dónde puedo aparcar?
¡No conduzcas tan rápido!
No sé conducir.
Hay mucho tráfico hoy.
Llegaremos mañana por la mañana.
¿Cuándo vuelves?
Volveré la próxima semana.
Ella volvió de Francia ayer.
El barco va a la isla todos los días.
Es mi primera vez en este país.
Estoy aquí con mi familia.
Pasamos una semana en Perú.
Él viaja mucho por trabajo.
El tren es más rápido que el autobús.
Voy al trabajo en bicicleta.
Vamos a tomar el metro.
Tienes que cambiar de tren aquí.
¿Dónde puedo cambiar dinero?
Mis amigos están en el aeropuerto.
Quiero ver el mar.
¡Hemos llegado!
El tren no ha llegado todavía.
¿Tienes los billetes?
Viajarán a los Estados Unidos en julio.
España es un país hermoso.
No quiero viajar solo.
Caminamos por la ciudad todo el día.
Perdón, ¿dónde está el hotel?
¿Dónde está el hospital?
¿Sabes dónde está la biblioteca?
¿Cómo llego al aeropuerto?
Gira a la derecha en la esquina.
Gira a la izquierda después del puente.
Sigue recto hasta la plaza.
Cruza la calle aquí.
El banco está a la derecha.
La farmacia está al lado del banco.
La escuela está delante del parque.
La iglesia está detrás del mercado.
La tienda está entre el banco y el hotel.
¿Está lejos de aquí?
No, está muy cerca.
Podemos ir a pie.
Estoy perdido.
Creo que estamos perdidos.
¿Tienes un mapa de la ciudad?
¿Dónde estamos en el mapa?
Toma la primera calle a la izquierda.
El museo está al final de la calle.
Sígueme, conozco el camino.
¿Dónde está la salida?
La entrada está al otro lado.
¿Hay una farmacia cerca de aquí?
Estoy buscando la estación de tren.
La playa está a dos kilómetros de aquí.
Esta carretera va al norte.
Viven en el sur de España.
Nuestro hotel está en el centro.
Espera aquí hasta que la luz esté verde.
Ven conmigo.
No sé dónde estamos.
¿Puedes escribir la dirección aquí?
La estación no está lejos.
¿Qué autobús va al centro?
Hay un puente sobre el río.
¿Dónde está el supermercado más cercano?
Los baños están abajo.
Mi oficina está arriba.
Hace buen tiempo hoy.
¿Qué tiempo hace?
Hace frío hoy.
Hace mucho calor en agosto.
Está lloviendo.
Está nevando en las montañas.
Va a llover esta tarde.
¿Lloverá mañana?
Llovió toda la noche.
Nunca nieva aquí.
Llueve mucho en abril.
Hace sol, vamos al parque.
Hay mucho viento en la playa.
El cielo es azul.
No hay nubes en el cielo.
El sol está brillando.
¡Qué día tan bonito!
Es un día hermoso.
Lleva un paraguas.
Dejé mi paraguas en el tren.
Necesitas un abrigo, hace frío.
Tengo frío.
¿Tienes frío?
Tengo calor, ¿puedo abrir la ventana?
Me gusta la lluvia.
No me gusta el invierno.
El verano es mi estación favorita.
El parque es hermoso en primavera.
Las hojas caen en otoño.
Los niños están jugando en la nieve.
Hubo una tormenta anoche.
Ayer hizo mucho frío.
Mañana hará calor.
Las calles están mojadas.
Si llueve, iremos al museo.
No podemos salir porque está lloviendo.
¡Mira la luna!
Podemos ver las estrellas esta noche.
Las noches son largas en invierno.
Está nublado, pero no hace frío.
Ten cuidado, hay hielo en la carretera.
El tiempo cambia muy rápido aquí.
¿Hace frío en tu país?
No puedo ver nada con esta niebla.
El aire es fresco en el campo.
Es la una.
Son las tres.
Son las cinco y media.
Ya son las once, tengo que irme.
La clase empieza a las diez y cuarto.
¿Qué día es hoy?
Hoy es lunes.
¡Mañana es sábado!
Ayer fue un día largo.
Tengo una cita el martes.
¿Puedes venir el miércoles?
La reunión es el jueves a las cuatro.
La fiesta será el viernes.
¿Cuándo es tu cumpleaños?
Mi cumpleaños es en marzo.
Enero es el primer mes del año.
Febrero es un mes corto.
Las clases empiezan en septiembre.
Llegamos a esta ciudad en octubre.
Mi hermana tendrá un bebé en noviembre.
Las tiendas están llenas en diciembre.
Una semana tiene siete días.
Hay doce meses en un año.
Una hora tiene sesenta minutos.
Uno, dos, tres, cuatro, cinco.
Seis, siete, ocho, nueve, diez.
Dos y dos son cuatro.
Mi hijo puede contar hasta cien.
Hay treinta estudiantes en mi clase.
Mi padre tiene cincuenta años.
El viaje dura cuarenta minutos.
Necesito quince minutos más.
Esta computadora cuesta mil dólares.
Su hija tiene trece años.
Estamos en la habitación catorce.
La habitación cuesta setenta euros por noche.
La película dura noventa minutos.
El libro tiene 200 páginas.
Nací en 1990.
Toma el autobús número 12.
Espera cinco minutos, por favor.
No tengo mucho tiempo.
¿Tienes tiempo para un café?
Todavía tenemos tiempo.
Es demasiado tarde.
Es muy temprano, vuelve a la cama.
¡Date prisa, el autobús está aquí!
Voy a llegar tarde.
Ella siempre llega a tiempo.
Esperé durante una hora.
Él se fue hace dos horas.
Compramos esta casa hace tres años.
Estaré allí a las seis.
¿Qué vas a hacer mañana?
¿Qué hiciste el fin de semana pasado?
Estoy libre este fin de semana.
No puedo hoy, quizás mañana.
A veces leo por la noche.
Trabajo por la mañana y estudio por la tarde.
Comemos al mediodía.
La fiesta terminó a medianoche.
El tiempo pasa muy rápido.
El próximo año viviré en Madrid.
La semana pasada estuve en Londres.
Mi reloj está roto.
¡Esta es la última vez!
Llamé tres veces.
El verano llegará pronto.
¿Dónde trabajas?
Trabajo en una oficina.
Me gusta mi trabajo.
Tengo mucho trabajo hoy.
Tengo que trabajar mañana.
No trabajo los viernes.
Ella trabaja en un hospital.
Él es ingeniero.
Soy profesor.
Mi hermana es abogada.
Trabajamos juntos.
Ellos trabajan para una empresa grande.
Mi jefe está en una reunión.
La reunión empieza en cinco minutos.
La reunión fue larga y aburrida.
Estoy muy ocupado ahora.
¿Estás ocupado esta tarde?
Estoy buscando un trabajo.
Ella encontró un trabajo mejor.
Él perdió su trabajo el mes pasado.
Tengo una entrevista el lunes.
Trabajé diez horas ayer.
Mañana trabajaré desde casa.
¿A qué hora terminas?
Termino a las cinco.
¿Has terminado el informe?
El informe no está listo todavía.
Tenemos que terminar este proyecto hoy.
Necesito hablar contigo.
¿Podemos hablar más tarde?
Firma aquí, por favor.
Los documentos están en mi escritorio.
La oficina está cerrada esta semana.
Trabajas demasiado.
¡Necesito unas vacaciones!
¡Buen trabajo, equipo!
El cliente quiere una respuesta hoy.
Tenemos un problema.
Tengo una idea.
¿Cuál es el plan?
Ella gana más dinero que su jefe.
Mi hermano está trabajando en Alemania.
No quiero trabajar esta noche.
Es un trabajo difícil.
¿Quién es tu jefe?
La empresa necesita más gente.
Empezaremos el proyecto el próximo mes.
Él no vino a la oficina hoy.
Vamos a descansar un poco.
Voy al gimnasio después del trabajo.
Mis compañeros son muy simpáticos.
Hoy es mi primer día aquí.
¿Puedes hacer esto por mí?
Lo haré ahora.
No he terminado todavía.
Están hablando sobre el nuevo proyecto.
¿Por qué quieres trabajar aquí?
Mi abuelo trabajó en una fábrica.
Necesitamos más información.
Soy estudiante.
Estoy aprendiendo español.
Quiero aprender inglés.
El español es un idioma hermoso.
El inglés no es difícil.
Hablas muy bien.
Ella habla inglés y francés.
Hablamos español en casa.
¿Qué estudias?
Estudio historia en la universidad.
Los niños van a la escuela en autobús.
No hay escuela hoy.
Nuestro profesor es de Colombia.
El profesor escribió una frase en la pizarra.
Los estudiantes están en la biblioteca.
Tengo un examen mañana.
El examen fue fácil.
¡Aprobé el examen!
Tienes que estudiar más.
Estudié todo el fin de semana.
¿Hiciste tu tarea?
Estoy haciendo mi tarea.
Abre el libro en la página diez.
Lee la primera frase.
Escribe tu nombre aquí.
Escucha y repite.
No entiendo esta palabra.
¿Qué significa esta palabra?
¿Cómo se dice "perro" en español?
¿Qué significa "mañana"?
El profesor dijo: "¡Muy bien!"
Ella dijo "gracias" y se fue.
Él siempre dice "buenos días".
El letrero dice "cerrado".
"Estoy cansado", dijo el niño.
Mi madre preguntó: "¿Dónde estás?"
Su primera palabra fue "agua".
¿Puedo hacer una pregunta?
No sé la respuesta.
Tu respuesta es correcta.
Esa es una buena pregunta.
¿Tienes un bolígrafo?
Necesito papel y un lápiz.
Mi cuaderno está en mi mochila.
La clase termina a las doce.
Esta lección es muy interesante.
No me gustan las matemáticas.
Aprendemos algo nuevo todos los días.
¿Dónde aprendiste español?
Aprendí inglés en la escuela.
Mi madre enseña música.
¿Puedes explicar esto otra vez?
¡Ahora entiendo!
¿Entiendes la pregunta?
Cometí un error.
Busca la palabra en el diccionario.
¿Puedes traducir esta frase?
La traducción no es perfecta.
Necesito practicar todos los días.
Están estudiando para el examen.
Ella quiere estudiar medicina.
No hables en la biblioteca.
Estábamos en la misma clase.
Mi hijo no quiere ir a la escuela.
¿Cuántos idiomas hablas?
Los estudiantes tienen muchas preguntas.
Es más fácil leer que hablar.
La universidad está lejos de mi casa.
Estoy enfermo.
No me siento bien.
¿Cómo te sientes hoy?
Me siento mucho mejor.
Necesito un médico.
¡Llama a una ambulancia!
¡Llama a la policía!
¡Ayúdame, por favor!
Es una emergencia.
Tengo dolor de cabeza.
Me duele la espalda.
Me duelen los pies después del viaje.
¿Te duele el estómago?
La niña tiene fiebre.
Tengo un resfriado y tos.
Deberías ir al médico.
Deberías descansar hoy.
El médico llegará pronto.
Toma esta medicina después de la cena.
La farmacia está abierta toda la noche.
Mi abuelo está en el hospital.
La enfermera fue muy amable.
Tengo una cita con el dentista.
Abre la boca, por favor.
Cierra los ojos y respira despacio.
Lávate las manos antes de la cena.
Él se rompió la pierna jugando al fútbol.
No puedo mover el brazo.
Soy alérgico al pescado.
No fumo.
No puedes fumar aquí.
Caminar es bueno para el corazón.
La salud es más importante que el dinero.
Necesito dormir más.
No pude dormir anoche.
Ella estuvo enferma la semana pasada.
¿Estás bien?
Mi padre está mejor ahora.
El médico dice que estoy bien.
Hubo un accidente en la carretera.
Hago ejercicio tres veces por semana.
No comas tanto azúcar.
Tus manos están muy frías.
No puedo leer sin mis gafas.
Mi abuela no oye muy bien.
Quédate en la cama hoy.
Los niños están sanos y fuertes.
¿Tienes algo para el dolor?
Fui al médico esta mañana.
Estoy feliz.
Estoy muy feliz hoy.
¿Eres feliz aquí?
Somos felices juntos.
¿Por qué estás triste?
Ella está triste porque su amiga se fue.
Estoy cansado.
Estamos muy cansados después del viaje.
Mi madre está cansada de esperar.
Él está enojado conmigo.
No estoy enojado, solo cansado.
Tengo miedo de los perros.
No tengas miedo, estoy contigo.
Estoy un poco nervioso.
Los niños están aburridos.
Estoy preocupado por mi padre.
Estoy orgulloso de ti.
No llores, por favor.
¿Por qué estás llorando?
Tienes una sonrisa hermosa.
Eres hermosa.
Tu hermano es muy gracioso.
¿Me quieres?
Quiero a mi familia.
Ella quiere a sus hijos.
¡Me encanta esta ciudad!
Odio esperar.
Extraño a mis amigos.
Siempre pienso en ti.
¡Dame un abrazo!
Quiero estar contigo.
No puedo vivir sin ti.
Buenas noches, mi amor.
La vida es hermosa.
Me siento solo en esta casa.
Tengo sueño.
¡Qué lástima!
¡Eso es fantástico!
¡No puedo creerlo!
Tengo buenas noticias.
Tuve un mal día.
Todo estará bien.
Espero verte pronto.
Me alegro de verte.
¿Estás seguro?
No estoy seguro.
Confío en ti.
Dime la verdad.
Quiero estar solo por un momento.
Tienes mucha suerte.
Fue el mejor día de mi vida.
Esta canción me hace feliz.
Él parece cansado hoy.
Están enamorados.
Lo siento, fue mi culpa.
Tengo un perro.
Tengo un gato y dos pájaros.
El gato es negro.
El perro está en el jardín.
¡El gato está en la mesa otra vez!
Mi gato duerme todo el día.
El perro come carne.
El gato bebe leche.
¿Tienes una mascota?
Me gustan los perros.
Me gustan los gatos, pero prefiero los caballos.
Tu perro es muy grande.
Nuestro perro no muerde.
El perro corre en el parque.
¿Has visto a mi gato?
El gato está durmiendo debajo de la silla.
Los pájaros cantan por la mañana.
Hay un pájaro en el árbol.
Mi tío tiene un caballo blanco.
Las vacas están en el campo.
Hay muchos peces en este río.
¡Hay un ratón en la cocina!
Vimos un león en el zoológico.
El elefante es un animal muy grande.
¿Cuál es tu animal favorito?
El conejo está comiendo una zanahoria.
No toques a los animales.
Los patos nadan en el lago.
Mi hermana tiene miedo de las arañas.
Camino con mi perro cada tarde.
El perro quiere salir.
Encontramos un gato pequeño en la calle.
Los osos viven en el bosque.
La granja tiene ovejas y cerdos.
Ese pájaro no puede volar.
El perro marrón es más rápido que el gato.
El zorro salta sobre el muro.
El caballo necesita comida y agua.
Mi perro es mi mejor amigo.
¡Mira, una mariposa amarilla!
¿Cuál es tu color favorito?
Mi color favorito es el verde.
¿De qué color es tu coche?
Mi coche es rojo.
La casa es blanca.
Tengo una bicicleta azul.
Ella tiene el pelo negro.
Sus ojos son verdes.
Me gustan las flores amarillas.
El cielo está gris hoy.
La niña quiere un vestido rosa.
Las paredes de mi habitación son blancas.
¿Dónde está mi bolígrafo rojo?
Los zapatos negros son más caros.
No me gusta este color.
El coche azul es de mi trabajo.
Él compró rosas rojas para su esposa.
Mi maleta es grande y gris.
Los taxis son amarillos en esta ciudad.
¿Quieres la manzana roja o la manzana verde?
Es una película vieja en blanco y negro.
La mujer con el abrigo verde es mi tía.
Pulsa el botón rojo.
El mar es muy azul aquí.
¿Qué haces en tu tiempo libre?
Me gusta leer.
Estoy leyendo un buen libro.
¿Has leído este libro?
Ella lee un libro cada semana.
Leí tu carta ayer.
Este libro es mejor que la película.
Él escribe historias para niños.
Me gusta la música.
¿Te gusta bailar?
¿Quieres bailar conmigo?
Bailamos toda la noche.
Ella canta muy bien.
No sé cantar.
¡Esta es mi canción favorita!
Escucho música en el coche.
Toco la guitarra.
Quiero aprender a tocar el piano.
El concierto empieza a las ocho.
La música está demasiado alta.
Vamos al cine.
¿Quieres ver una película?
Vimos una película anoche.
La película fue muy buena.
No he visto esa película.
¿Te gustó el concierto?
No me gustó el final.
No veo la televisión.
Juego al fútbol con mis amigos.
¿Juegas al tenis?
Juegan al baloncesto los martes.
¿Quién ganó el partido?
¡Nuestro equipo ganó!
Perdimos el partido el domingo.
¿Cuál es tu deporte favorito?
La pelota está debajo del coche.
Corro en el parque cada mañana.
Me gusta nadar en el mar.
¿Sabes nadar?
Los niños están nadando en la piscina.
Nos gusta caminar por la playa.
Mi abuelo juega al ajedrez en la plaza.
¿Quieres jugar con nosotros?
Este juego es muy divertido.
Es tu turno.
Mi hija dibuja caballos.
Ella pinta flores y árboles.
Me encanta tomar fotos.
Vamos a pescar en el lago.
Hay una fiesta en mi casa esta noche.
¿Vienes a la fiesta?
Gracias por la invitación.
No puedo ir a la fiesta.
¿Puedo traer a un amigo?
Fueron al teatro el sábado.
A mi padre le gusta trabajar en el jardín.
A ella le gustan el arte y la historia.
A él le gusta el fútbol.
Jugaremos otra vez mañana.
¿Qué tipo de música te gusta?
Estoy escribiendo un libro sobre mi vida.
¿Te gustaría salir esta noche?
Mis padres están escuchando la radio.
¿Dónde está mi teléfono?
Tengo un teléfono nuevo.
¿Cuál es tu número de teléfono?
Este es mi número.
Llámame mañana.
Te llamaré más tarde.
¿Quién llama?
Tu madre llamó esta mañana.
¿Por qué no llamaste?
No puedo oírte.
¿Puedes oírme ahora?
No puedo hablar ahora, estoy conduciendo.
El teléfono está sonando.
Nadie contesta el teléfono.
¿Puedo usar tu teléfono?
Mi teléfono no tiene batería.
¿Tienes un cargador?
Necesito cargar mi teléfono.
No hay señal aquí.
Envíame un mensaje.
No vi tu mensaje.
Gracias por tu mensaje.
Envié un correo a mi jefe.
¿Recibiste mi correo?
Enviaré las fotos esta noche.
Mi computadora no funciona.
La computadora es muy lenta.
Necesito una computadora nueva.
Enciende la computadora y espera.
Apaga tu teléfono en el cine.
¿Cuál es la contraseña?
Olvidé mi contraseña otra vez.
¿Hay internet en la habitación?
La conexión es muy mala hoy.
No puedo abrir este archivo.
Guarda el archivo antes de cerrar el programa.
El archivo es demasiado grande.
Este programa es fácil de usar.
El programa funciona muy bien.
Hay un error en la pantalla.
La pantalla de mi teléfono está rota.
La impresora no tiene papel.
¿Puedes imprimir este documento?
Compré un teclado y un ratón.
¡No borres esas fotos!
Mira este video.
Mi abuela está aprendiendo a usar la computadora.
Él pasa todo el día en internet.
Hablamos por teléfono cada domingo.
¿Cómo funciona esta máquina?
¡Funciona!
Mi hermano puede arreglar tu computadora.
Dejé mi teléfono en la oficina.
¿Quieres dejar un mensaje?
Ella está escribiendo un correo.
Leo las noticias en mi teléfono.
Esta cámara toma fotos muy buenas.
Tienes que cambiar tu contraseña.
Creo que tienes razón.
¿Qué piensas?
No recuerdo su nombre.
¿Recuerdas este lugar?
Sé que es difícil.
Nadie sabe la respuesta.
No sabía que estabas aquí.
¿Qué dijiste?
No dije nada.
¿Qué pasó?
¿Qué está pasando aquí?
No importa.
Eso no es verdad.
Esto es muy importante.
No es posible hoy.
¿Por qué no?
¿Estás listo?
Estoy listo, vamos.
No estamos listos todavía.
¿Puedo entrar?
¿Puedo ayudarte?
Quiero ayudarte.
Ven aquí, por favor.
Escúchame por un momento.
¡No hagas eso!
Inténtalo otra vez.
No necesito nada.
¿Qué necesitas?
Tengo algo para ti.
¿Esto es para mí?
Este libro es mío.
¿Ese abrigo es tuyo?
¿De quién es este teléfono?
¿Qué estás buscando?
¡Lo encontré!
Me gusta mucho.
No lo quiero.
Podemos hacerlo juntos.
No puedo hacer todo.
¿Quién quiere venir conmigo?
Todos están aquí.
¿Dónde estabas anoche?
Estaba en casa con mi esposa.
¿Adónde fuiste ayer?
Vi a tu hermano en el mercado.
Tenemos que irnos ahora.
¡Hola!
¡Gracias!
Sí.
No.
Por favor.
¡Hola, mi amigo!
Hola, soy tu nuevo vecino.
Hola, Laura, ¿cómo estás?
¿Cómo estás, abuela?
¿Cómo están tus padres?
Todos estamos bien, gracias.
Buenos días, el café está listo.
Buenas tardes, estoy buscando a Ana.
Buenas noches, ¿hay una mesa libre?
Buenas noches y hasta mañana.
¡Adiós, Carlos, y buena suerte!
Me llamo John y soy de Canadá.
Me llamo Maria, ¿y tú?
Se llama Pedro.
Se llama Elena y tiene diez años.
Tu nombre es muy bonito.
Gracias por el café.
Gracias por esperar.
¡Feliz cumpleaños, papá, te quiero!
Te quiero más cada día.
Perdón, ¿qué hora es?
Lo siento, no tenemos pescado hoy.
Sí, me gustaría un poco más.
Me gustaría un té, por favor.
Me gustaría hablar con el médico.
Me gustaría comprar este libro.
Me gustaría tener un gato.
Me gustaría una ensalada con tomate.
Me gustaría ver tu casa nueva.
¿Te gustaría comer con nosotros?
¿Qué te gustaría beber?
Nos gustaría visitar el castillo.
¿Dónde está la playa?
¿Dónde está mi libro?
¿Dónde está tu hermana ahora?
¿Dónde está el perro?
¿Dónde están los niños?
¿Dónde pusiste el azúcar?
¿Adónde quieres ir este verano?
¿Cuándo empieza la película?
¿Cuándo llegaste?
¿Cuándo puedo verte?
¿Por qué está cerrada la tienda?
¿Por qué no comes algo?
¿Por qué estudias español?
¿Quién tiene las llaves del coche?
¿Quién vive en esa casa?
¿Quién escribió esta carta?
¿Cuál es tu maleta?
¿Qué estás leyendo?
¿Qué está comiendo el perro?
¿Qué tienes en la mano?
¿Qué puedo hacer por ti?
¿Qué vamos a comer esta noche?
¿Qué hace tu padre?
¿Cuántas personas vienen?
¿Cuánto azúcar quieres?
¿Cuánto tiempo tenemos?
¿Cuánto cuesta una habitación?
¿Cómo fue tu día?
¿Cómo sabes eso?
El hombre está leyendo el periódico.
La mujer está bebiendo café.
El niño tiene una pelota roja.
La niña está leyendo un libro en su habitación.
Un hombre está esperando en la puerta.
Una mujer encontró mi cartera en el autobús.
Los hombres están trabajando en la calle.
Esas mujeres son mis vecinas.
La gente aquí es muy amable.
Él es un buen hombre.
Ella es una mujer muy fuerte.
Eres una buena persona.
Mi profesor es joven.
Ese edificio es muy alto.
¡El mundo es pequeño!
La ciudad es tranquila por la noche.
Esta calle es peligrosa.
El río es largo y profundo.
Los árboles del parque son muy viejos.
Estas flores son para tu madre.
La playa está vacía en invierno.
Mi pueblo no tiene una estación de tren.
Esta es mi casa.
Esta no es mi maleta.
Ese es mi coche.
Estos son mis hijos.
Es un problema pequeño.
Es una historia larga.
No es fácil encontrar un apartamento.
Es importante beber agua.
Es mejor ir en tren.
Hay una carta para ti.
Hay dos camas en la habitación.
No hay suficiente comida para todos.
No hay trenes por la noche.
¿Hay más preguntas?
Había un cine en esta calle.
Habrá música y comida en la fiesta.
Tengo un coche, pero prefiero caminar.
No tengo una bicicleta.
Tienes un mensaje de tu jefe.
Él tiene una casa cerca del lago.
Ella no tiene tiempo para cocinar.
Tenemos dos perros y un gato.
Ellos tienen un jardín muy grande.
Ellos no tienen hijos.
¿Tienes una habitación con baño?
Tenía un perro cuando era niño.
Tuvimos un problema con el coche.
Tendré más tiempo mañana.
Él tiene que levantarse temprano.
Ella tiene que comprar un teléfono nuevo.
Tienen que esperar afuera.
No tienes que venir.
Tuve que caminar hasta la estación.
Quiero una casa más grande.
Quiero agua, por favor.
Quiero dormir un poco más.
No quiero ir al dentista.
¿Quieres un café?
¿Quieres venir a la playa?
Él quiere ser médico.
Ella no quiere hablar con él.
Queremos comprar una casa en el campo.
No queremos problemas.
Ellos quieren aprender español.
Quería llamarte ayer.
Necesito dinero para el autobús.
Necesito ir al baño.
Necesitas descansar.
Él necesita gafas nuevas.
Ella necesita nuestra ayuda.
No necesitamos un taxi.
Necesitan un lugar para dormir.
Puedo ver las montañas desde mi ventana.
Puedes usar mi computadora.
¿Puedes cerrar la ventana?
¿Puedes abrir esta botella?
¿Podrías hablar más despacio?
¿Podrías esperar un momento?
Él no puede venir hoy.
Ella puede correr muy rápido.
¿Podemos sentarnos aquí?
No pueden encontrar el hotel.
No puedo comer más.
No pudimos ver el mar.
Deberíamos salir temprano.
No deberías beber tanto café.
Debo terminar mi trabajo.
Debes estar cansado.
Voy al mercado los sábados.
Él va a la escuela con su hermana.
Ella va a comprar fruta.
Vamos a la playa cada verano.
Van a vender su casa.
¿Vas a trabajar hoy?
No voy a esperar más.
Voy a llamar a mi madre.
Él fue al banco esta mañana.
Ella fue al cine con sus amigas.
No fui a clase ayer.
Iré contigo.
No iré sin mi perro.
¿Vendrás a mi boda?
Vendrán después del almuerzo.
Mis amigos vinieron a ver el partido.
Vine en taxi.
Él vive en una ciudad grande.
Vivo en Nueva York con mi hermano.
¿Vives cerca de aquí?
Vivimos en Francia durante dos años.
Vivía cerca del mar cuando era joven.
Él habla muy rápido.
Ellos hablan inglés en el trabajo.
¿Alguien habla inglés aquí?
Hablaré con el profesor mañana.
Hablamos sobre el viaje.
Entiendo un poco, pero no hablo bien.
Él no entiende español.
No entendemos el menú.
Conozco un buen lugar para comer.
Ella conoce la ciudad muy bien.
No sabemos qué hacer.
Ellos saben que estamos aquí.
¿Sabes qué hora es?
Creo que va a llover.
Creo que las llaves están en el coche.
Ella cree que es demasiado caro.
Veo un barco en el río.
¿Ves esa casa blanca?
No veo la diferencia.
Él vio el accidente desde su ventana.
Veremos la ciudad mañana.
Como una manzana todos los días.
Comes muy poco.
Él come pan y queso.
Comeremos después de la reunión.
Los niños comieron todo el pastel.
Bebo agua con mi cena.
¿Bebes vino?
Bebimos té en el jardín.
Ellos beben mucha leche.
Compré un libro para mi hija.
Ella compra flores cada viernes.
Compraremos la comida mañana.
Hice un café para ti.
Hicimos un pastel para su cumpleaños.
Haz tu cama antes de salir.
Mi padre me dio este reloj.
Di las llaves a tu hermano.
Dame tu mano.
Ella me dijo la verdad.
Dime dónde estás.
Dicen que este hotel es bueno.
Él dijo que estaba enfermo.
Trae tu guitarra a la fiesta.
Traje vino y queso.
Muéstrame las fotos de tu viaje.
Deja las bolsas en la cocina.
No me esperes esta noche.
¡No corras en la casa!
No olvides llamar a tu abuela.
Recuerda cerrar las ventanas.
¡Para el coche!
Quédate aquí con tu hermana.
Elige un color.
Vamos a empezar ahora.
Vamos a casa, estoy cansado.
He perdido mi pasaporte.
He comprado pan para el desayuno.
Ella ha trabajado aquí durante cinco años.
Nunca hemos visto la nieve.
Han vendido todos los billetes.
¡Has cambiado mucho!
La película ya ha empezado.
Él está en la cocina con mi madre.
Ella es una profesora muy buena.
Él no es mi novio, es mi primo.
Eres muy joven.
No estás solo.
Estamos en el restaurante.
Están esperando en la estación.
No están en casa hoy.
Estaremos en el hotel a las siete.
Verás la iglesia a la derecha.
Ella llamará después de la clase.
Él no comerá la sopa.
No olvidaré este día.
No fue mi idea.
Las llaves no estaban en mi bolsa.
Estaba durmiendo cuando llamaste.
Ella estaba cocinando cuando llegamos.
Estaban muy felices con el regalo.
El agua estaba demasiado fría para nadar.
La puerta estaba abierta cuando llegué.
Cuando estoy cansado, bebo café.
Si quieres, podemos ir juntos.
Si tienes hambre, hay pan en la cocina.
Llámame si necesitas algo.
No sé si puedo ir.
Estoy feliz porque estás aquí.
Estudio español porque mi esposa es de México.
Quiero ir, pero tengo que trabajar.
El hotel es viejo, pero las habitaciones están limpias.
Yo cocino y mi esposo lava los platos.
¿Quieres café o té?
El libro que me diste es muy interesante.
Tengo un amigo que vive en Japón.
Esta es la casa donde nací.
Mi hermana es más joven que yo.
Hoy me siento peor que ayer.
Este es el mejor café de la ciudad.
¡Tu casa es tan grande como un hotel!
También hablo un poco de francés.
También necesitamos huevos.
Nunca bebo café por la noche.
Él siempre tiene hambre.
Ella todavía está durmiendo.
Normalmente camino al trabajo.
A menudo vamos al teatro.
Quizás él está en la oficina.
Todo está listo para el viaje.
Nada es imposible.
Tengo muchas cosas que hacer.
Algunos estudiantes no vinieron.
Todas las tiendas están cerradas.
¡Qué perro tan grande!
¡Qué buena idea!
¡Este pastel está delicioso!
¡Te ves muy bien hoy!
¡Me gusta tu camisa nueva!
¡Ganamos el primer premio!
¡No quiero ir a la cama!
¡El tren está aquí!
Ana vive en Barcelona con su esposo.
Carlos es el amigo de mi hermano.
Laura trabaja en el aeropuerto.
David y Marta van a tener un bebé.
¿Has hablado con Pablo?
Elena quiere invitar a sus vecinos.
Madrid es la capital de España.
¿Es este tu primer día de escuela?
El coche de mi padre está delante de la casa.
Vamos a la casa de mi abuela.
El perro de mi hermana comió mi sándwich.
Nuestros hijos hablan dos idiomas.
Su hija es enfermera.
Mi madre se levanta a las seis todos los días.
Mi hermano está durmiendo en el sofá.
Mi esposa no come pescado.
Mi esposo olvidó mi cumpleaños.
Tu padre es un hombre muy amable.
¿Tu madre trabaja?
¿Tus amigos son de aquí?
Mis abuelos llegarán el jueves.
Conocí a mi esposa en la universidad.
Celebramos la Navidad con toda la familia.
Los niños abrieron sus regalos.
Los juguetes están en el suelo.
El bebé tiene dos dientes.
Mi hijo quiere una bicicleta para su cumpleaños.
Leo una historia a mi hija cada noche.
Mi tía envió un paquete desde Italia.
Mi amigo está enfermo y no puede venir.
Estoy en casa con los niños.
La casa tiene cuatro habitaciones y una cocina pequeña.
Tu habitación está muy sucia.
Estoy limpiando el baño.
Necesitamos una mesa para el jardín.
Esta silla no es cómoda.
La puerta del garaje está cerrada.
Las ventanas son muy grandes.
¿Quién dejó la luz encendida?
Puse el dinero en la caja.
Los vasos están al lado de los platos.
Necesito una toalla limpia.
La ropa ya está seca.
El ascensor no funciona hoy.
Vivimos en el primer piso.
No puedo dormir con este ruido.
Los niños duermen en la misma habitación.
Duermo ocho horas cada noche.
Él cerró la puerta y apagó la luz.
Limpiaré la cocina después de la cena.
Esta llave no abre la puerta.
Nuestro vecino tiene un jardín hermoso.
El café es bueno, pero es caro.
La sopa está fría.
Las manzanas están en la mesa de la cocina.
Me gusta el pan con aceite y tomate.
Me gusta la pizza, pero prefiero la pasta.
No me gusta el té con leche.
¿Te gusta la comida aquí?
Estamos cocinando arroz con verduras.
Ella está preparando la cena para diez personas.
Los huevos están muy frescos.
Añade el azúcar y la mantequilla.
Pon el pollo en la nevera.
Solo quiero un trozo pequeño.
Un vaso de leche para la niña, por favor.
¿Puedes traer más pan?
No pedí esto.
¿Qué recomiendas?
El restaurante está lleno esta noche.
El camarero trajo el vino.
Estamos listos para pedir.
Hay un error en la cuenta.
¿Está fría el agua?
¿Puedo beber esta agua?
Quiero un sándwich con jamón y queso.
Las patatas necesitan diez minutos más.
El chocolate es malo para los perros.
Comemos pescado dos veces por semana.
El desayuno es a las ocho.
Me encantan las galletas de tu abuela.
¿Quién quiere más pastel?
Esta cerveza es muy buena.
Las naranjas cuestan dos euros.
Pagué treinta dólares por esta camisa.
Este vestido es demasiado grande para mí.
Estoy buscando un regalo para mi padre.
La tienda nueva está al lado del cine.
¿Vendes sellos?
No aceptamos tarjetas.
¿Puedes prestarme diez euros?
El dinero no es todo.
Él no tiene suficiente dinero para el billete.
El banco abre a las nueve de la mañana.
Quiero abrir una cuenta.
Estos zapatos son pequeños, necesito otra talla.
Ella lleva una falda azul.
¿Dónde está mi chaqueta negra?
Tu sombrero está en la silla.
Nunca compro ropa en internet.
El precio incluye el desayuno y la cena.
Las verduras son caras en invierno.
Quiero ir a la estación de tren.
¿Está la estación de tren lejos de aquí?
La estación de autobuses está detrás del hospital.
Perdón, ¿dónde está el metro?
El próximo tren sale en veinte minutos.
El autobús no para aquí.
Esta es nuestra parada.
El taxi está esperando afuera.
El conductor no sabe la dirección.
Necesito cambiar mi vuelo.
El avión está volando sobre el mar.
Mi maleta no llegó.
¿Puedo ver tu billete, por favor?
Tenemos que estar en el aeropuerto a las cinco.
El hotel está cerca de la playa.
Aquí está la llave de tu habitación.
Quiero quedarme una noche más.
Nos vamos mañana.
La vista desde la montaña es increíble.
La isla es pequeña y muy verde.
Visitamos tres museos en un día.
Viajaré a México con mi hermana.
¿Te gusta viajar en avión?
Ella ha visitado muchos países.
La carretera está cerrada por la nieve.
Mi padre conduce muy despacio.
Dejamos el coche cerca de la plaza.
Tomé el autobús al centro.
El parque está a cinco minutos de aquí.
La biblioteca es el edificio grande a la derecha.
¿Es este el camino a la playa?
Pregunta en la oficina de turismo.
Te esperaré en la entrada.
Volveremos el próximo verano.
Las vacaciones terminan el domingo.
Hace calor en esta habitación.
Hace mucho frío esta mañana.
No está lloviendo ahora.
¿Está lloviendo afuera?
Hace mal tiempo esta semana.
Nevó mucho el invierno pasado.
El viento rompió mi paraguas.
El sol es muy fuerte al mediodía.
La luna está hermosa esta noche.
Me gusta caminar bajo la lluvia.
Los días son más largos en junio.
La primavera empieza en marzo.
El bosque es rojo y amarillo en otoño.
Hoy es un buen día para ir a la playa.
¡Hoy es viernes, por fin!
El domingo es mi día favorito.
Trabajo de lunes a viernes.
Tenemos clase el miércoles por la tarde.
Son las diez de la mañana.
La alarma suena a las seis y media.
Llegué diez minutos tarde.
Hemos estado aquí durante tres días.
Este año va a ser diferente.
La semana fue muy larga.
¿Cuál es la fecha del examen?
Mi primo tiene dieciocho años.
Hay once jugadores en un equipo.
Es hora de comer.
Es hora de ir a casa.
Estoy trabajando ahora, llámame más tarde.
Mi oficina está en el centro de la ciudad.
Tenemos una reunión a las diez.
El jefe no está feliz con el informe.
Ella empezará su nuevo trabajo en enero.
¿Trabajas los sábados?
Él trabaja por la noche y duerme durante el día.
Terminé el trabajo ayer.
Necesito estos documentos antes del martes.
Nuestra empresa tiene oficinas en cinco países.
Los clientes están esperando en la oficina.
Encontramos una solución.
Este trabajo es más fácil con tu ayuda.
Te ayudaré mañana.
Ella me ayudó mucho.
¿Puedes ayudarme con esta caja?
Tenemos que cambiar el plan.
Mi escuela es pequeña.
Me gusta mi clase de español.
El profesor habla muy despacio.
Estamos aprendiendo los colores y los números.
Él está estudiando en su habitación.
Estudiaré después de la cena.
Las preguntas eran muy difíciles.
Olvidé mi libro en la escuela.
Estos libros son de la biblioteca.
No sé muchas palabras en español.
Mi español no es muy bueno.
¡Tu inglés es perfecto!
Esta frase es demasiado larga.
Traduce el texto al español.
Escribe "hola" en el papel.
El mensaje dice: "Te quiero".
Él contestó "no" y cerró la puerta.
"La cena está lista", dijo mi padre.
La palabra "biblioteca" es difícil para mí.
Ella es una estudiante muy buena.
Los estudiantes están escribiendo una carta en inglés.
Escribo a mis padres cada mes.
Tengo que devolver estos libros.
Me duele mucho la cabeza.
Creo que tengo fiebre.
El médico está con otro paciente.
Mi hijo está enfermo y no fue a la escuela.
Tenemos que ir al hospital.
Esta medicina es para la tos.
Te sentirás mejor mañana.
La fruta es buena para tu salud.
Me caí en las escaleras.
Tu nariz está roja.
La cara del bebé está sucia.
Ella tiene el pelo largo y los ojos marrones.
Estoy triste hoy.
Él está muy feliz con su coche nuevo.
Ella está cansada y quiere dormir.
¿Estás cansado?
No estoy cansado, puedo conducir.
Estamos preocupados por el bebé.
¿Por qué está enojado tu hermano?
Es una película muy triste.
Me gustas.
Te necesito aquí.
Me encanta mi trabajo, pero necesito descansar.
Me encanta la comida española.
Nos encanta bailar.
Odio los lunes.
Tuve un sueño extraño anoche.
Nos reímos mucho en la fiesta.
El perro está feliz cuando venimos a casa.
Mi gato es blanco y muy pequeño.
El gato tiene hambre.
Los perros están jugando en el agua.
Los gatos duermen en mi cama.
¿Es ese tu perro?
El gato negro está mirando los pájaros.
Un perro está corriendo detrás del autobús.
Los niños quieren ver los monos.
La tortuga camina muy despacio.
Ese caballo es muy rápido.
Me gustan los animales.
El ratón comió el queso.
El coche rojo es muy rápido.
Pintamos la puerta de verde.
La nieve es blanca y fría.
Tengo un paraguas amarillo.
Mi hermana compró un suéter naranja.
Estas flores moradas son mis favoritas.
Me gusta jugar con mis hijos.
No me gusta correr.
Jugamos a las cartas toda la tarde.
Él toca la guitarra en un grupo.
Están cantando una canción vieja.
¡Bailas muy bien!
Estoy escuchando música.
Estamos viendo el partido en la televisión.
El partido empieza a las siete y media.
Nado en la piscina los jueves.
Mi amigo escribe canciones hermosas.
Quiero leer ese libro.
Este libro es aburrido.
¿Te gustan las películas viejas?
¡Vamos a jugar en el jardín!
¡Vamos a ganar!
Tengo un juego nuevo en mi computadora.
Mi teléfono está en el coche.
Tu teléfono es mejor que mi computadora.
No tengo tu número.
Él me envió una foto de su perro.
Estoy esperando una llamada importante.
El internet no funciona en mi habitación.
Uso la computadora todos los días.
Escribe tu correo y tu contraseña.
¡Perdí todos mis archivos!
Necesitamos instalar el programa.
La batería dura dos días.
No uses el teléfono en la mesa.
Contestaré tu mensaje mañana.
Esta página está en inglés.
Las computadoras no entienden todo.
Soy médico y trabajo en un hospital.
No soy turista, vivo aquí.
¿Eres estudiante?
Somos estudiantes en esta escuela.
Ellos son del mismo pueblo.
¿Es ella tu hermana?
¿Está él en el trabajo?
Estoy en el parque con mi perro.
Estoy comiendo, te llamaré en una hora.
Soy nuevo en esta ciudad.
Estás en mi asiento.
Esta carta es para ella.
Iré al cine con ellos.
Ellos siempre están con nosotros.
Fue un placer conocerte.
Gracias por este día hermoso.
Nos vemos en la estación a las nueve.
¡Adiós, amigos, hasta pronto!
Buenos días, ¿estás listo para la escuela?
Hola, ¿puedo hablar con Marta?
Gracias, la comida estaba deliciosa.
Me gustaría un café y un trozo de pastel.
¿Dónde está la comisaría?
Mi abuela vive en una casa cerca del río.
Pintaremos la habitación del bebé mañana.
El gato del vecino está en nuestro jardín.
No sé dónde está mi cartera.
Ella vendió su piano el año pasado.
¿Compraste la leche?
El mercado está lleno de gente los domingos.
Este queso es de mi pueblo.
No pongas sal en mi ensalada.
Mi padre hace muy buen café.
Tenemos hambre y el restaurante está cerrado.
El primer tren sale muy temprano.
¿Hay un autobús al aeropuerto?
Dejé mi pasaporte en el hotel.
Llegaron a la playa antes del mediodía.
Nuestra calle es muy tranquila los domingos.
¡Cierra la ventana, está lloviendo!
No necesito un abrigo hoy.
¿Estarás en casa esta noche?
La biblioteca cierra en media hora.
Mi jefe está de vacaciones hasta el lunes.
Ella enseña inglés a los niños.
No entendí la última pregunta.
Estudiamos juntos en la biblioteca.
El médico no trabaja los miércoles.
Mi abuelo camina una hora todos los días.
Estoy muy feliz de estar aquí.
Tu carta llegó ayer.
El perro tiene miedo de la tormenta.
¿Por qué es azul el cielo?
Mi hija canta en la ducha.
¿Tienes fotos de la boda?
No puedo recordar el nombre del restaurante.
Él está buscando sus llaves otra vez.
Necesitamos un coche más grande para el viaje.
Haré la cena si lavas los platos.
El pan todavía está caliente.
Mis amigos no saben que estoy aquí.
Ven temprano y trae tu cámara.
¡Qué semana tan larga!
Tengo un regalo pequeño para tu hijo.
Nuestro gato no quiere comer.
Ella perdió su teléfono en la playa.
Puedes pagar en la entrada.
Mañana será un día mejor.
